package dev.bykey.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.internal.util.DefaultPartitions;
import dev.bykey.internal.util.DefaultPartitions.FileSize;
import dev.bykey.internal.util.DefaultPartitions.Piece;
import dev.bykey.io.InputFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.lib.CombineFileSplit;
import org.apache.spark.Partition;
import org.apache.spark.rdd.HadoopPartition;
import org.apache.spark.rdd.RDD;

/**
 * Hadoop's lines of text. Asked for 0 splits, it cuts and packs files as is done for local ones.
 */
final class PackedTextFormat extends TextInputFormat {
  /** The key of each line. */
  static final class Position extends LongWritable {
    private String file = "";

    String describe() {
      return "the line at byte " + get() + " of " + file;
    }
  }

  /** One partition's pieces of files. */
  static final class Pack extends CombineFileSplit {
    /** Of all partitions together; known on the driver only. */
    private long rows;

    Pack() {}

    Pack(JobConf job, Path[] files, long[] starts, long[] lengths, String[] hosts, long rows) {
      super(job, files, starts, lengths, hosts);
      this.rows = rows;
    }
  }

  /** The rows that the files of a dataset in this format count as, if it asked for 0 splits. */
  static long rows(RDD<?> records) {
    Partition[] all = records.partitions();
    return all.length == 0 ? 0 : ((Pack) ((HadoopPartition) all[0]).inputSplit().value()).rows;
  }

  /** Some file systems list a directory in no fixed order, and results must not depend on it. */
  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (Path named : getInputPaths(job)) {
      if (named.toString().contains("**")) { // To Hadoop, that is one star.
        for (String file : new HadoopVolume(job).list(named.toString())) {
          files.add(named.getFileSystem(job).getFileStatus(new Path(file)));
        }
        continue;
      }
      JobConf alone = new JobConf(job);
      setInputPaths(alone, named);
      Stream.of(super.listStatus(alone)).sorted().forEach(files::add);
    }
    return files.toArray(new FileStatus[0]);
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int count) throws IOException {
    if (count > 0) {
      return super.getSplits(job, count);
    }
    HadoopCodecs codecs = new HadoopCodecs(job);
    List<FileStatus> files = new ArrayList<>();
    List<FileSize> sizes = new ArrayList<>();
    for (FileStatus file : listStatus(job)) {
      Path path = file.getPath();
      if (file.isDirectory()) {
        throw new IOException(path + " is a directory, not a file");
      } else if (file.getLen() > 0) {
        files.add(file);
        sizes.add(
            new FileSize(
                file.getLen(),
                codecs.isCompressed(path),
                isSplitable(path.getFileSystem(job), path)));
      }
    }
    long rows = DefaultPartitions.rows(sizes);
    List<Pack> packs = new ArrayList<>();
    for (List<Piece> pieces : DefaultPartitions.pack(sizes)) {
      Piece largest =
          Collections.max(pieces, Comparator.comparingLong(piece -> piece.end() - piece.start()));
      packs.add(
          new Pack(
              job,
              pieces.stream().map(piece -> files.get(piece.file()).getPath()).toArray(Path[]::new),
              pieces.stream().mapToLong(Piece::start).toArray(),
              pieces.stream().mapToLong(piece -> piece.end() - piece.start()).toArray(),
              hosts(files.get(largest.file()), (largest.start() + largest.end()) / 2, job),
              rows));
    }
    return packs.toArray(new InputSplit[0]);
  }

  @Override
  protected boolean isSplitable(FileSystem files, Path file) {
    // Hadoop takes a file for plain text if it has no codec for it. Its bzip2 can be split.
    String name = file.getName();
    return super.isSplitable(files, file)
        && (name.endsWith(".bz2") || InputFiles.withoutCompressionSuffix(name).equals(name));
  }

  private static String[] hosts(FileStatus file, long offset, JobConf job) throws IOException {
    BlockLocation[] blocks =
        file.getPath().getFileSystem(job).getFileBlockLocations(file, offset, 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    List<FileSplit> pieces = new ArrayList<>();
    if (split instanceof Pack pack) {
      for (int i = 0; i < pack.getNumPaths(); i++) {
        pieces.add(
            new FileSplit(pack.getPath(i), pack.getOffset(i), pack.getLength(i), new String[0]));
      }
    } else {
      pieces.add((FileSplit) split);
    }
    return new Lines(pieces, job, reporter);
  }

  /** The lines of each piece in turn. */
  private final class Lines implements RecordReader<LongWritable, Text> {
    private final List<FileSplit> pieces;
    private final JobConf job;
    private final Reporter reporter;
    private final HadoopCodecs codecs;
    private RecordReader<LongWritable, Text> reader;
    private String file = "";
    private int opened;

    Lines(List<FileSplit> pieces, JobConf job, Reporter reporter) throws IOException {
      this.pieces = pieces;
      this.job = job;
      this.reporter = reporter;
      this.codecs = new HadoopCodecs(job);
      this.reader = openNext();
    }

    private RecordReader<LongWritable, Text> openNext() throws IOException {
      FileSplit piece = pieces.get(opened++);
      file = piece.getPath().toString();
      try {
        if (!codecs.isBeyondHadoop(piece.getPath()) || piece.getLength() == 0) {
          return PackedTextFormat.super.getRecordReader(piece, job, reporter);
        }
        String delimiter = job.get("textinputformat.record.delimiter");
        return new LineRecordReader(
            codecs.open(piece.getPath()),
            0,
            Long.MAX_VALUE,
            job,
            delimiter == null ? null : delimiter.getBytes(UTF_8));
      } catch (IOException e) {
        throw HadoopCodecs.unreadable(file, e);
      }
    }

    private boolean nextOfPiece(LongWritable key, Text line) throws IOException {
      try {
        return reader.next(key, line);
      } catch (IOException e) {
        throw HadoopCodecs.unreadable(file, e);
      }
    }

    @Override
    public boolean next(LongWritable key, Text line) throws IOException {
      while (!nextOfPiece(key, line)) {
        if (opened == pieces.size()) {
          return false;
        }
        reader.close();
        reader = openNext();
      }
      ((Position) key).file = file;
      return true;
    }

    @Override
    public LongWritable createKey() {
      return new Position();
    }

    @Override
    public Text createValue() {
      return new Text();
    }

    @Override
    public long getPos() throws IOException {
      return reader.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return (opened - 1 + reader.getProgress()) / pieces.size();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
