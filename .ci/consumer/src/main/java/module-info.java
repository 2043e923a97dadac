/** Open, so that bykey can encode its records. */
open module demo {
  requires dev.bykey.formats;
}
