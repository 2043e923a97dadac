package dev.bykey.internal.plan;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens a cluster back end; found by {@code ServiceLoader} when a master is named. */
public interface BackendProvider {
  /** A null setting was not given. */
  Backend open(String master, @Nullable Long memoryBytes, @Nullable Path spillDirectory);
}
