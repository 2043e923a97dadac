package dev.bykey.internal.codec;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Marks a lazy group. Wherever one is met, it is written and copied as an immutable list. */
public interface GroupView<T extends @Nullable Object> extends Collection<T> {}
