package dev.hookstudio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualLinksTest {
    private static final Path README = Path.of("README.md");
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```$");
    private static final Pattern LINK = Pattern.compile("]\\((?!https://)([^)]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    static Stream<Path> pages() {
        Stream<Path> docs = Stream.of(Path.of("docs").toFile().list())
                .filter(name -> name.endsWith(".md"))
                .map(name -> Path.of("docs", name));
        return Stream.concat(Stream.of(README), docs);
    }

    /** The anchor that GitHub gives a heading. */
    static String anchorOf(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkLeadsToAFileAndEachAnchorToAHeading(Path page) throws IOException {
        var broken = new ArrayList<String>();
        for (String link : found(LINK, page)) {
            String[] parts = link.split("#", 2);
            Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            if (!Files.exists(file) || (parts.length == 2 && !anchorsIn(file).contains(parts[1]))) {
                broken.add(link);
            }
        }
        assertThat(broken).as("broken links in " + page).isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        assertThat(found(LINK, README).stream().map(Path::of))
                .containsAll(pages().skip(1).toList());
    }

    private static List<String> anchorsIn(Path page) throws IOException {
        return found(HEADING, page).stream().map(ManualLinksTest::anchorOf).toList();
    }

    private static List<String> found(Pattern pattern, Path page) throws IOException {
        String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
        return pattern.matcher(prose).results().map(match -> match.group(1)).toList();
    }
}
