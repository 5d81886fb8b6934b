package dev.hookstudio;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hookstudio.config.save.SafeWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the table in docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.hookstudio");
    private static final String ENGINE =
            "text shell model system match script permission config loads dispatch sandbox recording replay bench lint protect templates report share corpus verify sync";
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("text", ""),
            Map.entry("shell", "text"),
            Map.entry("model", "text shell"),
            Map.entry("system", ""),
            Map.entry("match", "text shell model"),
            Map.entry("script", "text shell model match"),
            Map.entry("permission", "text shell model match"),
            Map.entry("config", "text shell model"),
            Map.entry("loads", "text model match script config"),
            Map.entry("dispatch", "text shell model match permission"),
            Map.entry("sandbox", "text shell model system match script dispatch"),
            Map.entry("recording", "text shell model config"),
            Map.entry(
                    "replay",
                    "text shell model system match script permission config loads dispatch recording share bench protect"),
            Map.entry("bench", "text shell model match script permission config dispatch"),
            Map.entry("lint", "text shell model system match script permission config dispatch"),
            Map.entry("protect", "text shell model config dispatch bench"),
            Map.entry("templates", "text shell model match config dispatch bench protect"),
            Map.entry("report", "text shell model match script permission config dispatch bench lint protect share"),
            Map.entry("verify", "text shell model system permission config sandbox"),
            Map.entry("share", "text model shell script config loads"),
            Map.entry("corpus", "text model shell permission config dispatch recording replay share"),
            Map.entry("sync", "text model match script config loads bench protect"),
            Map.entry("cli", ENGINE),
            Map.entry("ui", ENGINE));
    private static final List<String> INNER_ROOMS = List.of(
            "replay.diff",
            "replay.reuse",
            "replay.store",
            "sandbox.mounts",
            "sandbox.process",
            "sandbox.runner",
            "sandbox.watch",
            "script.bash",
            "script.code",
            "script.flow",
            "script.jq",
            "script.syntax");

    @TestFactory
    Stream<DynamicTest> eachPackageUsesOnlyThoseBelowIt() {
        return MAY_USE.entrySet().stream()
                .map(rule -> dynamicTest(rule.getKey(), () -> {
                    List<String> allowed = List.of((rule.getKey() + " " + rule.getValue()).split(" ", -1));
                    noClasses()
                            .that()
                            .resideInAPackage(in(rule.getKey())[0])
                            .should()
                            .dependOnClassesThat()
                            .resideInAnyPackage(in(MAY_USE.keySet().stream()
                                    .filter(name -> !allowed.contains(name))
                                    .toArray(String[]::new)))
                            .check(CLASSES);
                }));
    }

    /** Splitting a package makes its helpers public. They are still for that package alone. */
    @TestFactory
    Stream<DynamicTest> innerRoomsAreUsedOnlyByTheirOwnPackage() {
        return INNER_ROOMS.stream()
                .map(room -> dynamicTest(
                        room,
                        () -> noClasses()
                                .that()
                                .resideOutsideOfPackages(in(room.substring(0, room.indexOf('.'))))
                                .should()
                                .dependOnClassesThat()
                                .resideInAnyPackage(in(room))
                                .check(CLASSES)));
    }

    @Test
    void sharedWidgetsKnowNoScreen() {
        noClasses()
                .that()
                .resideInAnyPackage(in("ui.common"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(in("ui.bench", "ui.layers", "ui.lifecycle", "ui.problems", "ui.replay", "ui.shell"))
                .check(CLASSES);
    }

    @Test
    void noPackageIsLeftOutOfTheTableAndNoneFormACycle() {
        assertThat(CLASSES.getPackage("dev.hookstudio").getSubpackages())
                .allMatch(found -> MAY_USE.containsKey(found.getRelativeName()));
        slices().matching("dev.hookstudio.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheWindowKnowsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.hookstudio.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void theCoreTouchesNeitherDiskNorNetwork() {
        noClasses()
                .that()
                .resideInAnyPackage(in("text", "shell", "model", "match", "script", "permission", "dispatch"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.nio\\.file\\.Files|java\\.io\\.(File|FileInputStream|FileOutputStream)|java\\.net\\..*")
                .check(CLASSES);
    }

    @Test
    void onlyTheSandboxAndGitComparisonStartProcesses() {
        noClasses()
                .that()
                .resideOutsideOfPackages(in("sandbox", "replay.git"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class)
                .check(CLASSES);
    }

    @Test
    void lintWritesNoFiles() {
        noClasses()
                .that()
                .resideInAnyPackage(in("lint"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(SafeWriter.class)
                .check(CLASSES);
    }

    @Test
    void noTwoTypesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(type -> !type.isAnonymousClass()
                                && !type.getSimpleName().isEmpty())
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
                .allSatisfy(name -> assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                        .exists());
    }

    private static String[] in(String... names) {
        return Stream.of(names).map(name -> "dev.hookstudio." + name + "..").toArray(String[]::new);
    }
}
