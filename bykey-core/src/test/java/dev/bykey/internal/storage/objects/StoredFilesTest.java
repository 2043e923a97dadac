package dev.bykey.internal.storage.objects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bykey.ByKeyException;
import dev.bykey.Pair;
import dev.bykey.aggregate.Aggregation;
import dev.bykey.contract.Saved;
import dev.bykey.internal.data.types.Keys;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredFilesTest {
  /** Written by the first version of the format, and never to be written again. */
  private static final Path FIRST = Path.of("src/test/resources/object-files/1");

  @TempDir Path directory;
  private final ByKey ctx = ByKey.create();

  @AfterEach
  void close() {
    ctx.close();
  }

  private List<Object> load(Path path) {
    return ctx.objectFile(path.toString()).collect();
  }

  private Path save(String name, List<?> values, int parts) {
    ctx.parallelize(values, parts).saveAsObjectFile(directory.resolve(name).toString());
    return directory.resolve(name);
  }

  private void refused(Path path, String message) {
    assertThatThrownBy(() -> load(path))
        .isInstanceOf(ByKeyException.class)
        .hasMessageContaining(message);
  }

  @Test
  void valuesOfTheFirstVersionStillLoad() {
    assertThat(Keys.equal(load(FIRST.resolve("comparable")), Saved.comparable())).isTrue();
    assertThat(load(FIRST.resolve("printable")).toString()).isEqualTo(Saved.printable().toString());
    Saved.assertGraphs(load(FIRST.resolve("graphs")));
    Set<?> arrays = (Set<?>) load(FIRST.resolve("combiners")).get(2);
    assertThat(arrays.contains(new int[] {1})).isTrue();
  }

  private static Object combiner(Aggregation<Long, Object, ?> how, long from, long to)
      throws Exception {
    Object combiner = how.aggregator().createCombiner().call(from);
    for (long n = from + 1; n < to; n++) {
      combiner = how.aggregator().mergeValue().call(combiner, n);
    }
    return combiner;
  }

  @Test
  void combinersOfTheFirstVersionStillMerge() throws Exception {
    List<Object> stored = load(FIRST.resolve("combiners"));
    var counts = Saved.distinctCounts();
    assertThat(
            counts
                .finisher()
                .call(
                    counts
                        .aggregator()
                        .mergeCombiners()
                        .call(stored.get(0), combiner(counts, 0, 1100))))
        .isEqualTo(counts.finisher().call(combiner(counts, 0, 1100)));
    var figures = Saved.figures();
    var merge = figures.aggregator().mergeCombiners();
    assertThat(figures.finisher().call(merge.call(stored.get(1), combiner(figures, 1100, 2500))))
        .isEqualTo(
            figures
                .finisher()
                .call(merge.call(combiner(figures, 0, 1100), combiner(figures, 1100, 2500))));
    assertThatThrownBy(() -> merge.call(stored.get(1), stored.get(0)))
        .hasMessageContaining("was given a combiner of 6");
  }

  @Test
  void theStoredFilesHoldEveryFormAndNoInternalName() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(FIRST)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(file, ISO_8859_1));
      }
    }
    String manual = Files.readString(Path.of("../docs/object-files.md"));
    for (Form form : Form.values()) {
      assertThat(all).contains("\5\n" + (char) form.name().length() + form.name());
      assertThat(manual).contains("`" + form.name() + "`");
    }
    assertThat(all).doesNotContain("bykey.internal", "bykey.aggregate", "bykey.rdd");
  }

  @Test
  void everyCutAndFlipIsNamed() throws IOException {
    Path saved = save("small", List.of("x".repeat(1100), new Saved.Ring(List.of(1L))), 1);
    Path file = saved.resolve("part-00000");
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      Files.write(file, Arrays.copyOf(whole, at));
      refused(saved, "part-00000: it is cut short");
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << at % 8);
      Files.write(file, flipped);
      refused(saved, "part-00000: it is damaged");
    }
  }

  @Test
  void otherFormatsAndVersionsAreNamed() throws IOException {
    Path file = save("one", List.of(1), 1).resolve("part-00000");
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(8, 2).putInt(12, Format.checksum(bytes.array(), 0, 12));
    refused(Files.write(file, bytes.array()), "version 2");
    refused(Files.writeString(file, "SEQ\6!org.apache.hadoop.io.NullWritable"), "SequenceFile");
    refused(Files.writeString(file, "a,b\n"), "not an object file");
  }

  @Test
  void missingAndExtraPartsAreNamed() throws IOException {
    Path saved = save("three", List.of(1, 2, 3), 3);
    Path other = save("other", List.of(4, 5, 6), 3);
    assertThat(load(directory.resolve("*"))).containsExactly(4, 5, 6, 1, 2, 3);
    Path extra = Files.copy(saved.resolve("part-00001"), saved.resolve("part-00003"));
    refused(saved, "an extra copy");
    Files.delete(extra);
    Files.delete(saved.resolve("part-00002"));
    refused(saved, "part-00002 is missing");
    Files.move(other.resolve("part-00002"), saved.resolve("part-00002"));
    refused(saved, "different saves");
    Files.delete(other.resolve("part-00000"));
    Files.delete(other.resolve("part-00001"));
    refused(other, "no part files");
    refused(directory.resolve("*"), "other: it has no part files");
  }

  private URLClassLoader compiled(String source) throws IOException {
    Path classes = Files.createTempDirectory(directory, "classes");
    Path file = Files.writeString(classes.resolve("Source.java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classes.toString(), file.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, null);
  }

  @Test
  void aChangedClassIsNamedWithItsField() throws Exception {
    String serial =
        " implements java.io.Serializable { static final long serialVersionUID = 1; private void writeObject(java.io.ObjectOutputStream out) throws java.io.IOException { out.defaultWriteObject(); } ";
    String[][] changes = {
      {"class A { int x; }", "class A { int x; int y; }", "the field 'y' is new"},
      {"class B { int x; int y; }", "class B { int x; }", "the field 'y' is gone"},
      {"class C { int x; }", "class C { int z; }", "'x' is gone, and the field 'z' is new"},
      {"class D { int x; }", "class D { long x; }", "'x' was int and is now long"},
      {
        "class E { Comparable<Long> x; }",
        "class E { Comparable<Byte> x; }",
        "'x' was java.lang.Comparable<java.lang.Long>"
      },
      {"enum F { OLD, KEPT }", "enum F { KEPT }", "the constant 'OLD' is gone"},
      {"class G {}", "", "the class G is missing"},
      {"class H {}", "record H() {}", "no longer a plain class"},
      {"class I" + serial + "int x; }", "class I" + serial + "int z; }", "'x' is gone"},
      {
        "record J(int x, int y) { J() { this(1, 2); } }",
        "record J(int y, int x) {}",
        "[J[y=2, x=1]]"
      },
      {"enum K { KEPT }", "enum K { NEW, KEPT }", "[KEPT]"}
    };
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (var before = compiled(Stream.of(changes).map(each -> each[0]).reduce("", String::concat));
        var after = compiled(Stream.of(changes).map(each -> each[1]).reduce("", String::concat))) {
      Thread.currentThread().setContextClassLoader(after);
      for (int i = 0; i < changes.length; i++) {
        Class<?> type = before.loadClass(Character.toString('A' + i));
        Path saved = save(type.getName(), List.of(instanceOf(type)), 1);
        if (changes[i][2].startsWith("[")) {
          try (ByKey next = ByKey.create()) {
            assertThat(next.objectFile(saved.toString()).map(String::valueOf).collect())
                .hasToString(changes[i][2]);
          }
        } else {
          refused(saved, changes[i][2]);
        }
      }
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    if (type.isEnum()) {
      return type.getEnumConstants()[0];
    }
    var constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Loads each path and prints what came of it, since a JVM's filter can be set only once. */
  static final class Filtered {
    public static void main(String[] paths) {
      try (ByKey ctx = ByKey.create()) {
        for (String path : paths) {
          try {
            System.out.println("loaded " + ctx.objectFile(path).count());
          } catch (ByKeyException e) {
            System.out.println(e.getMessage().lines().findFirst().orElseThrow());
          }
        }
      }
    }
  }

  @Test
  void theSerializationFilterIsHonoured() throws Exception {
    List<Object> values =
        List.of(
            new Pair<>("a", Period.ZERO),
            new Saved.Ring(List.of()),
            new Saved.Plain(),
            Saved.Size.SMALL,
            new TreeMap<>(),
            (short) 1,
            new long[100],
            Locale.FRANCE,
            List.of(List.of(List.of(List.of(List.of(List.of()))))));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "-Djdk.serialFilter=maxarray=99;maxdepth=5;!dev.bykey.contract.Saved$Ring;!dev.bykey.contract.Saved$Base;!dev.bykey.contract.Saved$Size;!java.util.TreeMap;!java.lang.Short;!java.util.Locale;!java.io.*",
                Filtered.class.getName()));
    for (int i = 0; i < values.size(); i++) {
      command.add(save("value" + i, values.subList(i, i + 1), 1).toString());
    }
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), ISO_8859_1).lines().toList();
    assertThat(lines).hasSameSizeAs(values).startsWith("loaded 1");
    assertThat(lines.subList(1, lines.size()))
        .allMatch(line -> line.contains("serialization filter"));
  }
}
