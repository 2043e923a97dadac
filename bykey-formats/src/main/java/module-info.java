/**
 * CSV, TSV, JSON Lines and Parquet files as datasets. Start at {@code dev.bykey.formats.Table}. It
 * is open, since the engine inspects and copies what its tasks share.
 */
@SuppressWarnings("module") // The module that it exports to is built after it.
open module dev.bykey.formats {
  requires transitive dev.bykey;
  requires com.fasterxml.jackson.core;
  requires com.github.luben.zstd_jni;
  requires org.apache.commons.codec;
  requires org.apache.commons.compress;
  requires org.tukaani.xz;
  requires org.xerial.snappy;

  exports dev.bykey.formats;
  exports dev.bykey.formats.internal to
      dev.bykey.cli;
  exports dev.bykey.formats.internal.records to
      dev.bykey.cli;
  exports dev.bykey.formats.internal.values to
      dev.bykey.cli;
  exports dev.bykey.formats.internal.write to
      dev.bykey.cli;

  provides dev.bykey.internal.util.Decompressor with
      dev.bykey.formats.internal.compress.LibraryDecompressor;
}
