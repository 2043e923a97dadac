/** The {@code bykey} command. */
module dev.bykey.cli {
  requires dev.bykey;
  requires info.picocli;
  requires jdk.compiler;

  opens dev.bykey.cli to
      info.picocli;
  opens dev.bykey.cli.options to
      info.picocli;
  opens dev.bykey.cli.run to
      info.picocli;
}
