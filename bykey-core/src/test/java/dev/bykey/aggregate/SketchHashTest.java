package dev.bykey.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.Triple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The numbers were worked out from docs/object-files.md. Saved sketches depend on them. */
class SketchHashTest {
  @Test
  void theHashIsAsSpecified() {
    pinned(null, 0x0000000000000000L);
    pinned("by key €", 0x2336847B9114FFCFL);
    pinned(-5L, 0xFE6632B3E95BCC6BL);
    pinned(-5, 0xBCEFF2A85EB1E010L);
    pinned(true, 0x4ABE1B8C6A1178BDL);
    pinned((byte) -1, 0x9874F13B62D5D16BL);
    pinned((short) -1, 0x494B7908208C93B7L);
    pinned('a', 0x7F5660DF21A3F8BAL);
    pinned(-1f, 0x5EEA57D3E1C005DCL);
    pinned(1.0, 0x1C525BD65F041E37L);
    pinned(new int[] {1, -2}, 0x3D3C9AE5902802B6L);
    pinned(BigInteger.valueOf(150), 0x4CA8EA7A469C4868L);
    pinned(new BigDecimal("1.50"), 0xA000882C42D74A5CL);
    pinned(String.class, 0x6D2A3683831D2788L);
    pinned(new UUID(1, 2), 0xDC0CDCC0EA3CE0AFL);
    pinned(Instant.ofEpochSecond(1, 2), 0x834B84536B484CF6L);
    pinned(Duration.ofSeconds(1, 2), 0xB01E9E7C31BC7E8CL);
    pinned(LocalDate.of(1970, 1, 3), 0x8C40A42A074A2173L);
    pinned(LocalTime.of(0, 0, 1), 0x0B4D96757E4F5ECDL);
    pinned(LocalDateTime.of(1970, 1, 1, 0, 0, 1, 2), 0xF479B41E2E8D867BL);
    pinned(YearMonth.of(2025, 3), 0xAED7A6BB8D402F6CL);
    pinned(DayOfWeek.MONDAY, 0x979C1B1BAA5D113FL);
    pinned(new Object[] {1L}, 0x1795D08B6AB2ABA1L);
    pinned(List.of(1L, 2L), 0x49797AE78E9ECA72L);
    pinned(Set.of(1L, 2L), 0xF3728E89F42E8E93L);
    pinned(Map.of(1L, 2L), 0xD64970F6426F9DB4L);
    pinned(Optional.of(1L), 0xC7312DFBD9DC05E8L);
    pinned(new Pair<>(1L, 2L), 0xE0966C3C1CFDCFDAL);
    pinned(new Triple<>(1L, 2L, null), 0xEA7F2A5E8751F1A1L);
  }

  private static void pinned(Object value, long hash) {
    SketchHash hasher = new SketchHash();
    assertThat(hasher.of(value)).as("%s", value).isEqualTo(hash);
    assertThat(hasher.isByContent()).isTrue();
  }
}
