package dev.bykey.internal.data.batch;

/**
 * A column's cells as small numbers. While a source gives the same object, rows that have the same
 * id have the same text, and the size stays as it is.
 *
 * @param size the ids run from 0 to below this; an empty cell has one too
 * @param ids each row's id in the current batch
 */
@SuppressWarnings("ArrayRecordComponent") // It is compared by identity.
public record Dictionary(int size, int[] ids) {}
