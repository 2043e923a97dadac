package dev.bykey.rdd;

import java.io.Serializable;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code SparkConf} or a {@code SparkSession}'s builder becomes in a ported program. It
 * keeps settings so that the program can read them back. Only a master of {@code local} or {@code
 * local[n]} has any effect: one thread, or n. New programs use {@link ByKey#builder}.
 */
public final class ByKeyConf implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String MASTER = "spark.master";

  private static @Nullable ByKey shared;

  private final TreeMap<String, String> settings = new TreeMap<>();

  /** Starts with the system properties whose names start with {@code spark.}. */
  public ByKeyConf() {
    this(true);
  }

  /** Starts with those, or empty. */
  public ByKeyConf(boolean loadDefaults) {
    for (String key : System.getProperties().stringPropertyNames()) {
      if (loadDefaults && key.startsWith("spark.")) {
        settings.put(key, System.getProperty(key));
      }
    }
  }

  /** Sets a key to the text of a value. */
  public ByKeyConf set(String key, Object value) {
    settings.put(
        Arguments.notNull(key, "key"), Arguments.notNull(value, "the value of " + key).toString());
    return this;
  }

  /** Sets a key unless it is set. */
  public ByKeyConf setIfMissing(String key, String value) {
    return contains(key) ? this : set(key, value);
  }

  /** Sets all that the other has. */
  public ByKeyConf set(ByKeyConf other) {
    settings.putAll(other.settings);
    return this;
  }

  /** Sets {@code spark.master}. */
  public ByKeyConf setMaster(String master) {
    return set(MASTER, master);
  }

  /** Sets {@code spark.app.name}. */
  public ByKeyConf setAppName(String name) {
    return set("spark.app.name", name);
  }

  /** Unsets a key. */
  public ByKeyConf remove(String key) {
    settings.remove(key);
    return this;
  }

  /** Whether a key is set. */
  public boolean contains(String key) {
    return settings.containsKey(key);
  }

  /** A key's value. Throws {@code NoSuchElementException} if it is not set. */
  public String get(String key) {
    String value = settings.get(key);
    if (value == null) {
      throw new NoSuchElementException(key);
    }
    return value;
  }

  /** A key's value, or the given one. */
  public String get(String key, String otherwise) {
    return settings.getOrDefault(key, otherwise);
  }

  /** As {@link #get(String, String)}. */
  public int getInt(String key, int otherwise) {
    return contains(key) ? Integer.parseInt(get(key)) : otherwise;
  }

  /** As {@link #get(String, String)}. */
  public long getLong(String key, long otherwise) {
    return contains(key) ? Long.parseLong(get(key)) : otherwise;
  }

  /** As {@link #get(String, String)}. */
  public double getDouble(String key, double otherwise) {
    return contains(key) ? Double.parseDouble(get(key)) : otherwise;
  }

  /** As {@link #get(String, String)}. */
  public boolean getBoolean(String key, boolean otherwise) {
    return contains(key) ? Boolean.parseBoolean(get(key)) : otherwise;
  }

  /**
   * The context that an earlier call gave if it is still open, or else a new one with these
   * settings.
   */
  public ByKey getOrCreate() {
    synchronized (ByKeyConf.class) {
      shared = shared == null || shared.isClosed() ? ByKey.create(this) : shared;
      return shared;
    }
  }

  /** The threads that the master asks for, or 0 if it leaves that open. */
  int threads() {
    String master = get(MASTER, "");
    int end = "local[".length();
    while (end < master.length() && Character.isDigit(master.charAt(end))) {
      end++;
    }
    return master.equals("local")
        ? 1
        : master.startsWith("local[") && end > "local[".length()
            ? Integer.parseInt(master, "local[".length(), end, 10)
            : 0;
  }
}
