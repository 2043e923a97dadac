package dev.bykey.bench.group;

import java.io.Serializable;

/** The rows of {@link SparkRecords}, in the form that its encoders need. */
public final class Beans {
  private Beans() {}

  /** A row of the input. */
  public static final class Row implements Serializable {
    private static final long serialVersionUID = 1;
    private String id1 = "";
    private String id2 = "";
    private String id3 = "";
    private int id4;
    private int id5;
    private int id6;
    private int v1;
    private int v2;
    private double v3;

    public String getId1() {
      return id1;
    }

    public void setId1(String value) {
      id1 = value;
    }

    public String getId2() {
      return id2;
    }

    public void setId2(String value) {
      id2 = value;
    }

    public String getId3() {
      return id3;
    }

    public void setId3(String value) {
      id3 = value;
    }

    public int getId4() {
      return id4;
    }

    public void setId4(int value) {
      id4 = value;
    }

    public int getId5() {
      return id5;
    }

    public void setId5(int value) {
      id5 = value;
    }

    public int getId6() {
      return id6;
    }

    public void setId6(int value) {
      id6 = value;
    }

    public int getV1() {
      return v1;
    }

    public void setV1(int value) {
      v1 = value;
    }

    public int getV2() {
      return v2;
    }

    public void setV2(int value) {
      v2 = value;
    }

    public double getV3() {
      return v3;
    }

    public void setV3(double value) {
      v3 = value;
    }
  }

  /** A group's result. */
  public static final class Total implements Serializable {
    private static final long serialVersionUID = 1;
    private String id1 = "";
    private int id4;
    private long rowCount;
    private long sum;
    private double most;

    static Total of(Row row) {
      Total total = new Total();
      total.id1 = row.id1;
      total.id4 = row.id4;
      total.rowCount = 1;
      total.sum = row.v1;
      total.most = row.v3;
      return total;
    }

    Total plus(Total other) {
      rowCount += other.rowCount;
      sum += other.sum;
      most = Math.max(most, other.most);
      return this;
    }

    public String getId1() {
      return id1;
    }

    public void setId1(String value) {
      id1 = value;
    }

    public int getId4() {
      return id4;
    }

    public void setId4(int value) {
      id4 = value;
    }

    public long getRowCount() {
      return rowCount;
    }

    public void setRowCount(long value) {
      rowCount = value;
    }

    public long getSum() {
      return sum;
    }

    public void setSum(long value) {
      sum = value;
    }

    public double getMost() {
      return most;
    }

    public void setMost(double value) {
      most = value;
    }
  }
}
