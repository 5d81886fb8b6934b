package dev.hookstudio.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileToolPathsTest {
    private static final Places PLACES = Places.of(Path.of("/srv/shop"), Path.of("/home/dev"), Path.of("/managed"));

    private static String seen(String tool, String field, String path, String cwd) {
        var call = new HookEvent(Json.object().put("tool_name", tool).put("cwd", cwd)).withInput(field, path);
        return FileToolPaths.asHooksSee(call, PLACES).toolInput().path(field).asText();
    }

    /** Each row was observed on Claude Code 2.1.358. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            a.txt,               /srv/shop/a.txt
            ' a.txt ',           /srv/shop/a.txt
            src/../a.txt,        /srv/shop/a.txt
            /srv//shop/./a.txt,  /srv/shop/a.txt
            a.txt/,              /srv/shop/a.txt
            /srv/shop/a.txt/,    /srv/shop/a.txt/
            '',                  /srv/shop
            ~,                   /home/dev
            ~/h.txt,             /home/dev/h.txt
            ~dev/a,              /srv/shop/~dev/a
            $HOME/a,             /srv/shop/$HOME/a
            a\\b,                /srv/shop/a\\b
            """)
    void aPathReachesHooksAbsoluteAndNormal(String written, String sent) {
        assertThat(seen("Read", "file_path", written, "/srv/shop")).isEqualTo(sent);
    }

    @Test
    void aRelativePathStartsAtTheEventsFolder() {
        assertThat(seen("NotebookEdit", "notebook_path", "../n.ipynb", "/srv/shop/a/b"))
                .isEqualTo("/srv/shop/a/n.ipynb");
        assertThat(seen("Edit", "file_path", "a.txt", "src")).isEqualTo("/srv/shop/src/a.txt");
    }

    @Test
    void otherToolsKeepWhatTheModelWrote() {
        assertThat(seen("Grep", "path", "src/..", "/srv/shop")).isEqualTo("src/..");
        assertThat(seen("mcp__files__read", "file_path", "a.txt", "/srv/shop")).isEqualTo("a.txt");
    }

    @Test
    void aWindowsPathStaysOne() {
        assertThat(seen("Write", "file_path", "C:\\shop\\.env", "/srv/shop")).isEqualTo("C:\\shop\\.env");
        assertThat(seen("Write", "file_path", "src\\..\\a.txt", "C:\\shop")).isEqualTo("C:\\shop\\a.txt");
        assertThat(seen("Write", "file_path", "\\\\host\\share\\a", "C:\\shop")).isEqualTo("\\\\host\\share\\a");
    }
}
