package dev.bykey.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Pattern INTERNAL =
      Pattern.compile("dev\\.bykey\\.internal\\.([a-z.]*[\\w*]+)");

  /** Exactly these, so that the list cannot grow unnoticed and shrinks with the code. */
  @Test
  void namesOnlyTheBackEndInterface() throws IOException {
    Set<String> named = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        INTERNAL.matcher(Files.readString(file)).results().forEach(hit -> named.add(hit.group(1)));
      }
    }
    assertThat(named)
        .containsExactlyInAnyOrder(
            // What a cluster back end extends, and how it is opened.
            "local.spi.ClusterBackend",
            "local.spi.Job",
            "local.spi.RemoteTask",
            "plan.Backend",
            "plan.BackendProvider",
            "plan.FileSystems",
            "ApiAccess",
            // The plan that it is given, and the sources and steps that it adds.
            "plan.Action",
            "plan.Cache",
            "plan.ChunkStore",
            "plan.DriverValue",
            "plan.Node",
            "plan.Shuffle",
            "plan.ShuffleWriter",
            "plan.Sizing",
            "plan.SourceNode",
            "plan.Stage",
            "plan.TaskContext",
            "plan.narrow.ElementNode",
            "exec.task.CallSite",
            "exec.task.Rows",
            "util.DefaultPartitions",
            // An executor's memory and disk.
            "storage.memory.Budget",
            "storage.memory.Disk",
            "storage.memory.SpillDirectory",
            // Accumulators.
            "util.AccumulatorRegistry",
            "util.AccumulatorState",
            "util.TaskScope",
            // Waiting for a thread with a deep stack.
            "data.codec.DeepStack");
  }
}
