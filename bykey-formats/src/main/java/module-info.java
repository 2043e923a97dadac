/** CSV, TSV and JSON Lines files as datasets. Start at {@code dev.bykey.formats.Table}. */
module dev.bykey.formats {
  requires transitive dev.bykey;
  requires com.fasterxml.jackson.core;
  requires de.siegmar.fastcsv;

  exports dev.bykey.formats;
}
