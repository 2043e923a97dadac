package dev.bykey.bench.harness;

import java.math.BigDecimal;
import java.math.MathContext;

/** A ratio or other figure, beside its target. */
record Figure(Case job, String what, double value, String unit, Target target) {
  static final String TIMES = "x";

  boolean hasTarget() {
    return !target.equals(Target.NONE);
  }

  boolean missed() {
    return !target.isMetBy(value);
  }

  /** By what factor the figure falls short of its target. */
  double shortfall() {
    return target.upper() ? value / target.bound() : target.bound() / value;
  }

  /** Whether this says how many times faster something is, and so belongs in the chart. */
  boolean isSpeedUp() {
    return unit.equals(TIMES) && !target.upper();
  }

  String valueText() {
    return number(value) + unit;
  }

  /** The value, with its target in brackets. */
  String cell() {
    if (!hasTarget()) {
      return valueText();
    }
    String bound = (target.upper() ? " (max " : " (min ") + number(target.bound()) + unit + ")";
    return missed() ? "**" + valueText() + bound + " MISSED**" : valueText() + bound;
  }

  /** Three significant digits, or the whole number if that is longer. */
  static String number(double value) {
    return value >= 1000
        ? Long.toString(Math.round(value))
        : new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
