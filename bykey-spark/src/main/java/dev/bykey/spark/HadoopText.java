package dev.bykey.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.plan.FileSystems;
import dev.bykey.internal.plan.Node;
import dev.bykey.internal.plan.narrow.ElementNode;
import dev.bykey.internal.util.DefaultPartitions;
import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.io.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Text on Spark's file systems. Unlike Spark, it refuses what it cannot decode or encode. */
record HadoopText(SparkBackend backend) implements FileSystems {
  private static final Pattern SCHEME = Pattern.compile("(^|,)(?!file:)[a-zA-Z][\\w+.-]+:/");

  private static final Pattern PLAIN = Pattern.compile("(^|,)(?!file:)");
  private static final Pattern ALTERNATIVES = Pattern.compile("\\{[^}]*}");

  /** Whether the path, or one in a list of them, is on a file system other than {@code file:}. */
  static boolean reaches(String paths, Configuration hadoop) {
    return SCHEME.matcher(paths).find()
        || (!"file".equals(FileSystem.getDefaultUri(hadoop).getScheme())
            && PLAIN.matcher(ALTERNATIVES.matcher(paths).replaceAll("*")).find());
  }

  @Override
  public Node<String> textFile(String paths, int minPartitions, Charset charset, CallSite site) {
    if (!InputFiles.hasPlainLineEnds(charset)) {
      throw new ByKeyException(
          "Cannot read " + paths + " as " + charset + ": use UTF-8 or a one-byte encoding");
    }
    String encoding = charset.name();
    JavaPairRDD<LongWritable, Text> records =
        backend
            .spark()
            .hadoopFile(
                paths, PackedTextFormat.class, LongWritable.class, Text.class, minPartitions);
    JavaRDD<String> lines = records.mapPartitions(rows -> decoded(rows, Charset.forName(encoding)));
    return new RddNode<>(
        lines.rdd(), minPartitions == 0 ? () -> PackedTextFormat.rows(records.rdd()) : null, site);
  }

  @Override
  public Node<Pair<String, String>> wholeTextFiles(String paths, int minPartitions, CallSite site) {
    JavaSparkContext spark = backend.spark();
    JobConf job = new JobConf(spark.hadoopConfiguration());
    TextInputFormat.setInputPaths(job, paths);
    List<URI> files = new ArrayList<>();
    List<FileSize> sizes = new ArrayList<>();
    try {
      HadoopCodecs codecs = new HadoopCodecs(job);
      for (FileStatus file : new PackedTextFormat().listStatus(job)) {
        files.add(file.getPath().toUri());
        sizes.add(new FileSize(file.getLen(), codecs.isCompressed(file.getPath()), false));
      }
    } catch (IOException e) {
      throw new ByKeyException("Cannot list " + paths + ": " + e.getMessage(), e);
    }
    List<List<URI>> packed = DefaultPartitions.packWhole(files, sizes, minPartitions);
    JavaRDD<URI> names =
        files.isEmpty()
            ? spark.emptyRDD()
            : spark.parallelize(packed, packed.size()).flatMap(List::iterator);
    var hadoop = spark.broadcast(new SerializableConfiguration(job));
    return new RddNode<>(
        names.map(name -> whole(new Path(name), hadoop.value().value())).rdd(),
        minPartitions == 0 ? () -> DefaultPartitions.rows(sizes) : null,
        site);
  }

  private static Pair<String, String> whole(Path file, Configuration hadoop) throws IOException {
    try (InputStream in = new HadoopCodecs(hadoop).open(file)) {
      byte[] bytes = in.readAllBytes();
      return new Pair<>(file.toString(), decode(bytes, bytes.length, UTF_8));
    } catch (CharacterCodingException e) {
      throw new ByKeyException(file + " is not valid UTF-8", e);
    } catch (IOException e) {
      throw HadoopCodecs.unreadable(file, e);
    }
  }

  private static Iterator<String> decoded(
      Iterator<Tuple2<LongWritable, Text>> rows, Charset charset) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return rows.hasNext();
      }

      @Override
      public String next() {
        Tuple2<LongWritable, Text> row = rows.next();
        try {
          return decode(row._2().getBytes(), row._2().getLength(), charset);
        } catch (CharacterCodingException e) {
          throw new ByKeyException(
              ((PackedTextFormat.Position) row._1()).describe() + " is not valid " + charset, e);
        }
      }
    };
  }

  private static String decode(byte[] bytes, int length, Charset charset)
      throws CharacterCodingException {
    String text = new String(bytes, 0, length, charset);
    // The strict decoder is slower, and needed only if something may have been replaced.
    return text.indexOf('\uFFFD') < 0
        ? text
        : charset.newDecoder().decode(ByteBuffer.wrap(bytes, 0, length)).toString();
  }

  @Override
  public void saveAsTextFile(Node<?> node, String path, CallSite site) {
    Path target = new Path(path);
    try {
      FileSystem files = target.getFileSystem(backend.spark().hadoopConfiguration());
      if (files.exists(target)) {
        throw new ByKeyException(path + " already exists; delete it or choose another path");
      }
      try {
        backend.export(lines(node, path, site), site).saveAsTextFile(path);
      } finally {
        // After a failure Hadoop deletes the parts, but leaves their directory.
        if (files.exists(target) && files.listStatus(target).length == 0) {
          files.delete(target, false);
        }
      }
    } catch (ByKeyException e) {
      throw e;
    } catch (Exception e) { // Scala throws checked exceptions unannounced.
      throw TaskFailure.explain(site, e);
    }
  }

  private static <T extends @Nullable Object> Node<String> lines(
      Node<T> node, String path, CallSite site) {
    return ElementNode.map(node, element -> line(element, path), site);
  }

  private static String line(@Nullable Object element, String path) {
    if (element == null) {
      throw new ByKeyException("Cannot write a null element as a line of " + path);
    }
    String line = element.toString();
    for (int i = 0; i < line.length(); i++) {
      if (Character.isSurrogate(line.charAt(i))) {
        if (!UTF_8.newEncoder().canEncode(line)) {
          throw new ByKeyException("Cannot write " + path + ": a line holds a lone surrogate");
        }
        break;
      }
    }
    return line;
  }
}
