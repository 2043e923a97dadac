package dev.bykey.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.cli.options.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps compiled jobs as jars.
 *
 * <p>A jar is named by a short checksum of its key (the source, the class path's files and the Java
 * version), since a cryptographic digest is slow to start. It also holds the whole key, which is
 * compared before use, as are the job's other files. Jars appear by renaming, so concurrent runs
 * never see half of one.
 */
final class JobCache {
  private static final String KEY_ENTRY = "META-INF/bykey/key";
  private static final String MAIN_CLASS_ENTRY = "META-INF/bykey/main-class";
  private static final String LOOKUPS_ENTRY = "META-INF/bykey/lookups";
  private static final String FILE_NAMES_ENTRY = "META-INF/bykey/file-names";
  private static final String PORTED_ENTRY = "META-INF/bykey/ported";

  record Job(Path jar, String mainClass, List<String> fileNames, boolean ported) {}

  private JobCache() {}

  /** Returns the job compiled, from the directory that the launcher gives as bykey.cache if any. */
  static Job compiled(JobSource source, ClassPath classPath, boolean mayPort) throws IOException {
    byte[] key = key(source, classPath, mayPort);
    String directory = System.getProperty("bykey.cache");
    if (directory == null) {
      Path jar = Files.createTempFile("bykey-job", ".jar");
      jar.toFile().deleteOnExit();
      return compile(source, classPath, mayPort, key, jar);
    }
    if (!Files.isDirectory(Path.of(directory))) {
      throw new UsageException("bykey.cache is " + directory + ", which is not a directory");
    }
    CRC32 checksum = new CRC32();
    checksum.update(key);
    Path jar = Path.of(directory, "job-" + Long.toHexString(checksum.getValue()) + ".jar");
    Job cached = find(jar, key);
    return cached != null ? cached : compile(source, classPath, mayPort, key, jar);
  }

  private static byte[] key(JobSource source, ClassPath classPath, boolean mayPort)
      throws IOException {
    return String.join(
            "\n",
            System.getProperty("java.vm.version"),
            classPath.afterOwn().stamp(),
            Boolean.toString(mayPort),
            source.directory().toString(),
            source.fileName(),
            source.text())
        .getBytes(UTF_8);
  }

  private static @Nullable Job find(Path jar, byte[] key) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return Arrays.equals(read(zip, KEY_ENTRY), key) && Lookups.stillHold(read(zip, LOOKUPS_ENTRY))
          ? new Job(
              jar,
              new String(read(zip, MAIN_CLASS_ENTRY), UTF_8),
              List.of(new String(read(zip, FILE_NAMES_ENTRY), UTF_8).split("/", -1)),
              zip.getEntry(PORTED_ENTRY) != null)
          : null;
    } catch (IOException missingOrDamaged) {
      return null;
    }
  }

  private static byte[] read(ZipFile zip, String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new IOException(zip.getName() + " has no " + name);
    }
    try (InputStream in = zip.getInputStream(entry)) {
      return in.readAllBytes();
    }
  }

  private static Job compile(
      JobSource source, ClassPath classPath, boolean mayPort, byte[] key, Path jar)
      throws IOException {
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new UsageException(
          System.getProperty("java.home") + " has no compiler; set JAVA_HOME to a JDK");
    }
    classPath.checkJars();
    JobCompiler.Output output = JobCompiler.compile(source, classPath.afterOwn(), mayPort);
    Path draft = Files.createTempFile(jar.getParent(), "draft", ".jar");
    try {
      try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(draft))) {
        write(zip, KEY_ENTRY, key);
        write(zip, MAIN_CLASS_ENTRY, output.mainClass().getBytes(UTF_8));
        write(zip, LOOKUPS_ENTRY, output.lookups().toBytes());
        write(zip, FILE_NAMES_ENTRY, String.join("/", output.fileNames()).getBytes(UTF_8));
        if (output.ported()) {
          write(zip, PORTED_ENTRY, new byte[0]);
        }
        for (Map.Entry<String, byte[]> type : output.classes().entrySet()) {
          write(zip, type.getKey().replace('.', '/') + ".class", type.getValue());
        }
      }
      Files.move(draft, jar, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    return new Job(jar, output.mainClass(), output.fileNames(), output.ported());
  }

  private static void write(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(bytes);
  }
}
