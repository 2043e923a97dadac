package dev.bykey.internal.plan;

import dev.bykey.internal.task.Step;
import java.nio.charset.Charset;

/**
 * A back end's way to paths with a scheme, such as {@code hdfs:}. A {@code minPartitions} of 0 asks
 * for the default.
 */
public interface FileSystems {
  Node<String> textFile(String paths, int minPartitions, Charset charset, Step step);

  void saveAsTextFile(Node<?> node, String path, Step step);
}
