package dev.hookstudio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real scripts in a copy of the clone, with stand-ins for Java, Maven and the system's packages. */
@Tag("sandbox")
class InstallerTest {
    @TempDir
    Path root;

    private TestProject files;

    @BeforeEach
    void cloneWhereJavaIsOld() throws Exception {
        files = new TestProject(root);
        jdk("old", "1.8.0_402");
        jdk("home/.sdkman/candidates/java/11", "11.0.22");
        jdk("home/.sdkman/candidates/java/21", "21.0.2");
        files.write("old/bin/mvn", """
                #!/bin/sh
                echo "Maven on $("$JAVA_HOME/bin/java")"
                mkdir -p target/hook-studio/lib
                cp -R src/main/scripts target/hook-studio/bin
                touch target/hook-studio/lib/hook-studio.jar
                """);
        Output copied = shell("""
                mkdir -p clone/src/main
                cp -R "$SOURCES/installer" "$SOURCES/assets" clone
                cp -R "$SOURCES/src/main/scripts" clone/src/main
                echo 'need() { :; }' >>clone/installer/needs.sh
                """);
        assertThat(copied.exit()).as(copied.err()).isZero();
    }

    @Test
    void theBuildAndTheInstalledCommandPassOverAnOlderJava() throws Exception {
        Output output = shell("""
                export JAVA_HOME=$PWD/old
                clone/installer/install.sh
                rm -r clone
                ~/.local/bin/hook-studio
                """);

        assertThat(output.err()).contains("Maven on 21.0.2");
        assertThat(output.out()).endsWith("21.0.2\n");
    }

    @Test
    void aJavaHomeThatIsNewEnoughIsChosen() throws Exception {
        jdk("my java", "17");

        assertThat(shell("JAVA_HOME=\"$PWD/my java\" clone/installer/run.sh").out())
                .isEqualTo("17\n");
    }

    @Test
    void hooksDoNotGetTheJavaHomeOfTheBuild() throws Exception {
        files.write("home/.sdkman/candidates/java/21/bin/java", "#!/bin/sh\necho \"${JAVA_HOME-unset}\"\n");

        assertThat(shell("clone/installer/run.sh").out()).isEqualTo("unset\n");
    }

    @Test
    void thePrintedLinePutsThePrefixOnPath() throws Exception {
        Output output = shell("""
                eval "$(clone/installer/install.sh 'my apps' | tail -n 1)"
                hook-studio
                clone/installer/install.sh 'my apps'
                """);

        assertThat(output.out()).isEqualTo("21.0.2\nInstalled " + root + "/my apps/bin/hook-studio.\n");
    }

    @Test
    void removingLeavesOnlyWhatWasThereBefore() throws Exception {
        files.write("apps/bin/other", "");
        Output output = shell("""
                clone/installer/install.sh apps >&2
                clone/installer/install.sh --remove apps >&2
                find apps ! -type d
                """);

        assertThat(output.out()).isEqualTo("apps/bin/other\n");
    }

    @Test
    void aCommandOfTheSameNameIsNotReplaced() throws Exception {
        Path theirs = files.write("apps/bin/hook-studio", "theirs");
        Output output = shell("clone/installer/install.sh apps");

        assertThat(output.exit()).isEqualTo(2);
        assertThat(output.err()).contains(theirs + " was not installed by this script");
        assertThat(theirs).hasContent("theirs");
    }

    private void jdk(String folder, String version) {
        files.write(folder + "/release", "IMPLEMENTOR=\"Test\"\nJAVA_VERSION=\"" + version + "\"\n");
        files.write(folder + "/bin/java", "#!/bin/sh\necho " + version + "\n");
        files.write(folder + "/bin/javac", "#!/bin/sh\n");
    }

    private Output shell(String script) throws Exception {
        return files.shell("unset JAVA_HOME; PATH=$PWD/old/bin:$PATH\n" + script);
    }
}
