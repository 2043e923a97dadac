package dev.bykey.bench.harness;

import java.math.BigDecimal;
import java.math.MathContext;

/** A ratio or other figure, beside its target. */
record Figure(String suite, Case job, String what, double value, String unit, Target target) {
  static final String TIMES = "x";

  boolean hasTarget() {
    return !target.equals(Target.NONE);
  }

  boolean missed() {
    return !target.isMetBy(value);
  }

  /** Whether this says how many times faster something is, and so belongs in the chart. */
  boolean isSpeedUp() {
    return unit.equals(TIMES) && !target.upper();
  }

  String valueText() {
    return number(value) + unit;
  }

  String targetText() {
    return hasTarget()
        ? (target.upper() ? "at most " : "at least ") + number(target.bound()) + unit
        : "";
  }

  String verdict() {
    if (!hasTarget()) {
      return "";
    }
    return missed() ? "MISSED" : "met";
  }

  /** Three significant digits, or the whole number if that is longer. */
  static String number(double value) {
    return value >= 1000
        ? Long.toString(Math.round(value))
        : new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
