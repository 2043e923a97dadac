package dev.bykey.aggregate;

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
}
