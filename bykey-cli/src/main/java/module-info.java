/** The {@code bykey} command. */
module dev.bykey.cli {
  requires com.fasterxml.jackson.core;
  requires dev.bykey;
  requires dev.bykey.formats;
  requires info.picocli;
  requires jdk.compiler;

  opens dev.bykey.cli to
      info.picocli;
  opens dev.bykey.cli.group to
      info.picocli;
  opens dev.bykey.cli.options to
      info.picocli;
  opens dev.bykey.cli.run to
      info.picocli;
}
