package dev.bykey;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bykey");

  @Test
  void packagesFormNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void taskCodeDoesNotKnowItsBackEnd() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.bykey.rdd", "dev.bykey.internal.local")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.bykey.internal.local")
        .check(SOURCE);
  }
}
