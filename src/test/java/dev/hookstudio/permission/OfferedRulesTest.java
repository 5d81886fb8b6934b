package dev.hookstudio.permission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OfferedRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        gh pr list --state open       | Bash(gh pr list *)
        docker compose logs api       | Bash(docker compose logs *)
        docker compose -f a.yml logs  | Bash(docker compose -f a.yml logs)
        git branch -a                 | Bash(git branch -a)
        git checkout main             | Bash(git checkout *)
        npm run build                 | Bash(npm run build *)
        glab mr view 4                | Bash(glab mr view *)
        poetry add httpx              | Bash(poetry add *)
        flyctl apps list --json       | Bash(flyctl apps list *)
        flyctl --json apps list       | Bash(flyctl --json apps list)
        pytest -x                     | Bash(pytest *)
        timeout 60 make test          | Bash(make test *)
        python3 build.py              | Bash(python3 build.py)
        python3 -m pytest -x          | Bash(python3 -m pytest *)
        uv run python a.py --fast     | Bash(uv run python a.py *)
        npx tsc --noEmit              | Bash(npx tsc *)
        rm -rf build                  | Bash(rm -rf build)
        python3 -c 'print(1)'         |
        mysql -phunter22 shop         |
        """)
    void aRuleIsAsNarrowAsItsCall(String command, @Nullable String rule) {
        assertThat(OfferedRules.forCall(TestProject.bash(command), Path.of("/shop")))
                .isEqualTo(Stream.ofNullable(rule).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "helm uninstall, Bash(helm uninstall *)",
        "rm -rf *, Bash(rm -rf *)",
        ".env, Read(.env)",
        "https://shop.example/a, WebFetch(domain:shop.example)"
    })
    void whatIsTypedBareBecomesARule(String typed, String rule) {
        assertThat(OfferedRules.forTyped(typed)).contains(rule);
    }
}
