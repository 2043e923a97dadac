package dev.bykey.bench.porting;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program prints the same on Spark and, once ported, on bykey. */
class SparkIdiomsTest {
  @TempDir Path work;

  @Test
  void sparksIdiomsPort() throws Exception {
    assertThat(Porting.output(Porting.ported(SparkIdioms.class, work)))
        .isEqualTo(Porting.output(SparkIdioms.class))
        .contains("(beans,2,null) Tuple2._1 \"null\"");
  }
}
