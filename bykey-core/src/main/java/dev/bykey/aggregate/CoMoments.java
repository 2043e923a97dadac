package dev.bykey.aggregate;

import java.util.List;

/** The means of two variables, and the squares and products of the distances from them. */
final class CoMoments {
  private long count;
  private double meanX;
  private double meanY;
  private double squaresX;
  private double squaresY;
  private double products;

  CoMoments add(double x, double y) {
    return addCopies(1, x, y);
  }

  CoMoments merge(CoMoments later) {
    squaresX += later.squaresX;
    squaresY += later.squaresY;
    products += later.products;
    return addCopies(later.count, later.meanX, later.meanY);
  }

  double correlation() {
    double correlation = products / (Math.sqrt(squaresX) * Math.sqrt(squaresY));
    return Math.max(-1, Math.min(1, correlation));
  }

  /** Adds {@code n} points that all lie at (x, y). */
  private CoMoments addCopies(long n, double x, double y) {
    double share = (double) n / (double) (count + n);
    double weight = share * (double) count;
    double distanceX = x - meanX;
    double distanceY = y - meanY;
    squaresX += weight * distanceX * distanceX;
    squaresY += weight * distanceY * distanceY;
    products += weight * distanceX * distanceY;
    meanX += share * distanceX;
    meanY += share * distanceY;
    count += n;
    return this;
  }

  /** The lasting form; see docs/object-files.md. */
  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private List<?> storedParts() {
    return List.of(count, meanX, meanY, squaresX, squaresY, products);
  }

  @SuppressWarnings("UnusedMethod") // Object files call it by name.
  private static CoMoments fromStoredParts(List<?> parts) {
    CoMoments moments = new CoMoments();
    moments.count = (Long) parts.get(0);
    moments.meanX = (Double) parts.get(1);
    moments.meanY = (Double) parts.get(2);
    moments.squaresX = (Double) parts.get(3);
    moments.squaresY = (Double) parts.get(4);
    moments.products = (Double) parts.get(5);
    return moments;
  }
}
