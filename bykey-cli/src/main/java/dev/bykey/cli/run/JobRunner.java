package dev.bykey.cli.run;

import dev.bykey.ByKeyException;
import dev.bykey.cli.options.UsageException;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Runs a job's main method in this JVM, with its jar and class path as the context class loader.
 */
final class JobRunner {
  private JobRunner() {}

  /** Returns the status to exit with. */
  static int run(String file, ClassPath classPath, boolean mayPort, String[] arguments) {
    JobSource source = JobSource.read(file);
    try {
      JobCache.Job job = JobCache.compiled(source, classPath, mayPort);
      if (job.ported()) {
        System.err.println(
            "bykey: running " + file + " ported from Spark; bykey port shows the source");
      }
      List<File> entries = new ArrayList<>(List.of(job.jar().toFile()));
      entries.addAll(classPath.entries());
      if (System.getProperty(ExecutorJars.PROPERTY) != null) {
        ExecutorJars.ship(entries);
      }
      try {
        mainMethod(job, entries).invoke(null, (Object) arguments);
        return 0;
      } catch (InvocationTargetException e) {
        return report(e.getTargetException(), file, job);
      } catch (ExceptionInInitializerError e) {
        return report(e, file, job);
      }
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      throw new UsageException("cannot start " + file + ": " + e, e);
    }
  }

  private static Method mainMethod(JobCache.Job job, List<File> entries)
      throws IOException, ReflectiveOperationException {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = entries.get(i).toPath().toUri().toURL();
    }
    // Never closed: the job's threads and shutdown hooks may load classes after main returns.
    ClassLoader loader = new URLClassLoader(urls, JobRunner.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    Method main = loader.loadClass(job.mainClass()).getDeclaredMethod("main", String[].class);
    main.setAccessible(true);
    return main;
  }

  private static int report(Throwable failure, String file, JobCache.Job job) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable link = failure; link != null && seen.add(link); link = link.getCause()) {
      trim(link, job.fileNames());
    }
    System.out.flush();
    System.err.print("bykey: " + file + " failed: ");
    failure.printStackTrace();
    return 1;
  }

  /** Drops the frames that only led to the job, and the engine's where its message says it all. */
  private static void trim(Throwable failure, List<String> jobFiles) {
    List<StackTraceElement> frames = new ArrayList<>();
    int throughJob = 0;
    for (StackTraceElement frame : failure.getStackTrace()) {
      // The JDK and bykey have files named Method.java or Main.java too.
      boolean inJob =
          frame.getFileName() != null
              && jobFiles.contains(frame.getFileName())
              && frame.getModuleName() == null
              && !frame.getClassName().startsWith("dev.bykey.");
      if (inJob || !(failure instanceof ByKeyException)) {
        frames.add(frame);
      }
      if (inJob) {
        throughJob = frames.size();
      }
    }
    if (throughJob > 0) {
      failure.setStackTrace(frames.subList(0, throughJob).toArray(new StackTraceElement[0]));
    }
  }
}
