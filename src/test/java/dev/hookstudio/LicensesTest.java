package dev.hookstudio;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every package is made from the build's folder, which gets {@code installer/licenses} whole. */
class LicensesTest {
    private static final Path FOLDER = Path.of("installer/licenses");
    private static final Pattern ONLY_FOR_TESTS = Pattern.compile(
            "(apiguardian|archunit|assertj|byte-buddy|hamcrest|jqwik|junit|openjfx-monocle|opentest4j|org.osgi|slf4j|testfx).*");

    @Test
    void eachLibraryThatIsPackagedIsListed() throws IOException {
        List<String> packaged = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(jar -> Path.of(jar).getFileName().toString().replaceFirst("-\\d.*", ""))
                .filter(ONLY_FOR_TESTS.asMatchPredicate().negate())
                .toList();

        assertThat(textsByLibrary().keySet()).hasSameElementsAs(packaged);
    }

    @Test
    void theFolderHoldsJustTheTextsThatAreListed() throws IOException {
        List<String> listed =
                textsByLibrary().values().stream().flatMap(List::stream).toList();

        assertThat(FOLDER.toFile().list((folder, name) -> !name.equals("README.txt")))
                .hasSameElementsAs(listed)
                .allSatisfy(name -> assertThat(FOLDER.resolve(name)).content().containsIgnoringCase("copyright"));
    }

    @Test
    void theBuildTakesTheFolderIn() {
        assertThat(Path.of("src/assembly/app.xml")).content().contains("<directory>installer/licenses</directory>");
    }

    private static Map<String, List<String>> textsByLibrary() throws IOException {
        return Files.readAllLines(FOLDER.resolve("README.txt")).stream()
                .filter(line -> line.startsWith("  "))
                .map(line -> List.of(line.strip().split(" +")))
                .collect(toMap(words -> words.get(0), words -> words.subList(1, words.size())));
    }
}
