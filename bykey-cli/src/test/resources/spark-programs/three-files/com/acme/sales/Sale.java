package com.acme.sales;

public record Sale(String name, String city, int amount) implements java.io.Serializable {
  public static Sale parse(String line) {
    String[] f = line.split(",");
    return new Sale(f[0], f[1], Integer.parseInt(f[2]));
  }
}
