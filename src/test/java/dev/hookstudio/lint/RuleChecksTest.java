package dev.hookstudio.lint;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.fix.FixPreview;
import dev.hookstudio.lint.fix.SafeFixes;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleChecksTest {
    private static final String LOCAL = "project/.claude/settings.local.json";
    private static final String USER = "home/.claude/settings.json";
    private static final String TOKEN = "ghp_" + "a1B2".repeat(9);

    private final TestProject project;

    RuleChecksTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        allow | Bash(done)                                         | rule-is-scrap
        allow | Bash(do echo "$f")                                 | rule-is-scrap
        allow | Bash(for f in *.txt)                               | rule-is-scrap
        allow | Bash(then:*)                                       | rule-is-scrap
        allow | Bash(__NEW_LINE_0123456789abcdef__ make check)     | rule-is-scrap
        allow | Bash(notes.md << 'TEXT')                           | rule-is-scrap
        allow | Bash(for f in a b; do make $f; done)               |
        allow | Bash(dotnet test *)                                |
        allow | Bash(firebase emulators:start)                     |
        allow | Bash(git commit -m "Fix the cart")                 | rule-for-one-occasion
        allow | Bash(git -C /Users/dev/code/shop fetch origin)     | rule-for-one-occasion
        deny  | Read(//Users/dev/.ssh/**)                          | rule-for-one-occasion
        allow | Bash(git commit -m *)                              |
        allow | Bash(ssh web ls /home/deploy)                      |
        allow | Bash(PGPASSWORD=hunter22 psql:*)                   | rule-holds-secret
        allow | Bash(mysql -u root -phunter22 shop)                | rule-holds-secret
        allow | Bash(curl -u me:hunter22 shop.example)             | rule-holds-secret
        allow | Bash(curl -H "X-Api-Key: 0123456789" shop.example) | rule-holds-secret
        allow | Bash(psql postgres://me:hunter22@db/shop)          | rule-holds-secret
        allow | Bash(npm config set _authToken hunter22)           | rule-holds-secret
        allow | Bash(gh secret set DEPLOY --body hunter22)         | rule-holds-secret
        allow | Bash(git clone https://0123456789abcdef0123@git/x) | rule-holds-secret
        allow | Bash(gh secret set DEPLOY_KEY:*)                   |
        allow | Bash(")                                            | rule-is-scrap
        allow | Bash(2>&1)                                         | rule-is-scrap
        allow | Bash(do*)                                          |
        allow | Bash("*)                                           |
        allow | Bash(NODE_ENV=test make check)                     |
        allow | Bash(GH_TOKEN=$TOKEN gh release list)              |
        allow | Bash(rails credentials:edit)                       |
        allow | Bash(gh auth token:*)                              |
        allow | Bash(python3:*)                                    | rule-runs-any-code
        allow | Bash(.venv/bin/python3.12 -c ':*)                  | rule-runs-any-code
        allow | Bash(uv run python *)                              | rule-runs-any-code
        allow | Bash(node*)                                        | rule-runs-any-code
        allow | Bash                                               | rule-runs-any-code
        allow | Bash(node scripts/check.js)                        |
        allow | Bash(python3 -m pytest:*)                          |
        allow | Bash(npx tsc *)                                    |
        allow | Bash(command -v *)                                 |
        deny  | Bash(python3:*)                                    |
        deny  | Bash(git push:*main)                               | rule-never-matches
        deny  | Bash(git push --force:* main)                      | rule-never-matches
        deny  | Bash(:*)                                           | rule-never-matches
        deny  | mcp__notes__:*                                     | rule-never-matches
        deny  | Edit(/etc/**)                                      | rule-never-matches
        deny  | Read(/root/.ssh/**)                                | rule-never-matches
        deny  | terraform                                          | rule-never-matches
        deny  | Bash(npm run db:* --force)                         |
        deny  | Bash(git push origin HEAD:*main)                   |
        deny  | Edit(/dist/**)                                     |
        deny  | Edit(//etc/**)                                     |
        """)
    void aRuleAloneGetsTheFindingOfItsKind(String list, String rule, @Nullable String check) {
        write(TestProject.SETTINGS, list, rule);
        assertThat(findings())
                .extracting(Finding::id)
                .isEqualTo(Stream.ofNullable(check).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        allow | Bash(gradle:*)             | Bash(gradle assemble:*)         | true
        allow | Bash(gradle *)             | Bash(gradle:*)                  | true
        allow | Bash(make *)               | Bash(make a && make b)          | true
        allow | Bash(git * main)           | Bash(git push * main)           | true
        allow | mcp__notes                 | mcp__notes__save                | true
        allow | WebFetch(domain:*.a.test)  | WebFetch(domain:b.a.test)       | true
        allow | Edit(src/**)               | Edit(src/main/*.java)           | true
        deny  | Read(.env*)                | Read(config/.env.local)         | true
        deny  | Bash(rm *)                 | Bash(rm -rf /)                  | true
        allow | Bash(make test *)          | Bash(make test-all)             | false
        allow | Bash(make *)               | Bash(make a && gradle b)        | false
        allow | Bash(find *)               | Bash(find . -name a -delete)    | false
        allow | Bash(make *)               | Bash(make $TARGET)              | false
        allow | WebFetch(domain:*.a.test)  | WebFetch(domain:a.test)         | false
        allow | Edit                       | Edit(src/**)                    | false
        allow | Edit(src/*.java)           | Edit(src/**/a.java)             | false
        deny  | Read                       | Read(.env)                      | false
        deny  | Read(/.env)                | Read(.env)                      | false
        """)
    void theFixRemovesARuleOnlyIfTheOtherCoversAllItsCalls(String list, String first, String second, boolean removed) {
        write(LOCAL, list, first, second);
        project.cli("lint", "--fix");
        assertThat(rules()).isEqualTo(removed ? List.of(first) : List.of(first, second));
    }

    @Test
    void theFixTidiesAListInOnePassAndKeepsItsLayout() {
        String kept =
                "\uFEFF{\r\n\t\"permissions\": {\"allow\": [\r\n\t\t\"Bash(gradle:*)\",%s\r\n\t\t\"Bash(工 test)\"\r\n\t]}\r\n}\r\n";
        String junk = IntStream.range(0, 1000)
                .mapToObj(i -> "\r\n\t\t\"Bash(gradle task" + i + ":*)\",\r\n\t\t\"Bash(done)\",")
                .collect(joining());
        project.write(LOCAL, kept.formatted(junk));
        SafeFixes fixes = SafeFixes.of(
                new Drafts(project.places(), project.studioHome()), project.places(), new Linter(List.of()));
        assertThat(fixes.made()).hasSize(2000);
        assertThat(fixes.passes()).isEqualTo(2);
        assertThat(fixes.result().all().get(0).text()).isEqualTo(kept.formatted(""));
    }

    @Test
    void myRuleNeverMakesOneNeedlessInALocalFileThatGitTracks() {
        write(LOCAL, "deny", "Bash(go vet)");
        write(USER, "deny", "Bash(go *)");
        project.write("project/.git/index", "DIRC\0\0\0\2.claude/settings.local.json\0");
        project.cli("lint", "--fix");
        assertThat(rules()).containsExactlyInAnyOrder("Bash(go vet)", "Bash(go *)");
        project.write("project/.git/index", "DIRC\0\0\0\2README.md\0");
        project.cli("lint", "--fix");
        assertThat(rules()).containsExactly("Bash(go *)");
    }

    @Test
    void myRuleNeverMakesTheTeamsNeedlessNorAProjectsRuleOneInUser() {
        write(LOCAL, "allow", "Bash(make *)", "Bash(cargo test)", "Bash(go vet)");
        write(TestProject.SETTINGS, "allow", "Bash(make test)", "Bash(cargo *)", "Bash(go build)");
        write(USER, "allow", "Bash(cargo build)", "Bash(go *)");
        project.cli("lint", "--fix");
        assertThat(rules())
                .containsExactly(
                        "Bash(make *)",
                        "Bash(make test)",
                        "Bash(cargo *)",
                        "Bash(go build)",
                        "Bash(cargo build)",
                        "Bash(go *)");
    }

    @Test
    void aRuleThatUndoesAnExceptionStays() {
        write(LOCAL, "deny", "Read(*.key)", "Read(!a*.key)", "Read(admin.key)", "Read(*.key)");
        assertThat(findings()).isEmpty();
    }

    @Test
    void anAllowRuleThatAlwaysLosesNamesTheWinner() {
        project.write(USER, """
            {"permissions": {"ask": ["Bash(git push *)"], "deny": ["Bash(terraform *)", "Bash(cargo test --release *)"]}}""");
        write(
                TestProject.SETTINGS,
                "allow",
                "Bash(terraform plan *)",
                "Bash(git push origin topic)",
                "Bash(cargo test *)");
        assertThat(findings())
                .extracting(finding -> finding.message().replaceFirst(" always.*", ""))
                .containsExactly("The deny rule Bash(terraform *) in User", "The ask rule Bash(git push *) in User");
    }

    @Test
    void noOutputRepeatsASecret() {
        write(
                TestProject.SETTINGS,
                "allow",
                "Bash(GH_TOKEN=" + TOKEN + " gh release list)",
                "Bash(done)",
                "Bash(echo hunter23 | sudo -S make)",
                "curl -u me:hunter24 shop.example",
                "Bash(DB_PASS=\"hunter 22\" make)");
        String calls = project.write(
                        "calls.jsonl",
                        Json.compact(TestProject.bash("GH_TOKEN=" + TOKEN + " gh release view")
                                .input()))
                .toString();
        for (String words : List.of(
                "lint",
                "lint --format json",
                "lint --format sarif",
                "lint --format github",
                "list",
                "list --format json")) {
            assertThat(project.cli(words.split(" ")).out())
                    .as(words)
                    .isNotEmpty()
                    .doesNotContain("a1B2", "hunter");
        }
        assertThat(project.cli("replay", "--match-only", calls).out())
                .contains("gh release")
                .doesNotContain("a1B2");
        assertThat(project.cli("replay", "--match-only", "--format", "json", calls)
                        .out()
                        .lines())
                .last()
                .asString()
                .contains("[masked] gh release list")
                .doesNotContain("a1B2", "hunter");
        assertThat(FixPreview.of(requireNonNull(findings().get(0).fix()), project.load()))
                .doesNotContain("a1B2", "hunter");
    }

    @Test
    void aTypedCommandIsOfferedAsARuleButNotFixedUnasked() {
        write(TestProject.SETTINGS, "deny", "helm uninstall");
        Fix fix = requireNonNull(findings().get(0).fix());
        assertThat(fix.title()).isEqualTo("Change it to Bash(helm uninstall *)");
        assertThat(fix.certain()).isFalse();
    }

    @Test
    void oneSlashInUserGuardsNoProject() {
        write(USER, "deny", "Read(/secrets/**)", "Read(private/**)", "Edit(/settings.json)", "Edit(/hooks/**)");
        fixTheOnlyFinding();
        assertThat(rules()).startsWith("Read(secrets/**)");
    }

    @Test
    void aPluginsServerNeedsItsPrefixUnlessTheProjectHasOneOfThatName() {
        project.write("project/.claude/skills/kit/.claude-plugin/plugin.json", "{\"name\": \"kit\"}");
        project.write("project/.claude/skills/kit/.mcp.json", "{\"mcpServers\": {\"db\": {}, \"mail\": {}}}");
        project.write("project/.mcp.json", "{\"mcpServers\": {\"mail\": {}}}");
        write(TestProject.SETTINGS, "deny", "mcp__db__drop", "mcp__mail");
        fixTheOnlyFinding();
        assertThat(rules()).containsExactly("mcp__plugin_kit_db__drop", "mcp__mail");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        project/.claude/settings.json    | {"deny": ["Read(.env)"]}
        project/.claude/settings.json    | {"permissions": {"denied": ["Read(.env)"], "additionalDirectories": []}}
        project/.claude/settings.json    | {"permission": {"deny": ["Read(.env)"]}}
        project/.claude/settings.json    | {"disallowedTools": ["Read(.env)"]}
        home/.claude/settings.local.json | {"permissions": {"deny": ["Read(.env)"]}}
        project/.claudeignore            | .env
        """)
    void rulesThatAreNeverReadAreMovedToWhereTheyCount(String file, String text) {
        project.write(file, text);
        fixTheOnlyFinding();
        assertThat(project.load().effective().permissions().rules())
                .extracting(PermissionRule::list, PermissionRule::text)
                .containsExactly(tuple(RuleList.DENY, "Read(.env)"));
    }

    @Test
    void aSessionBelowTheRootLosesItsDenyRules() {
        write(TestProject.SETTINGS, "deny", "Read(.env)");
        project.write("project/.git/HEAD", "");
        Path api = requireNonNull(project.write("project/api/main.go", "").getParent());
        assertThat(LinterTest.lint(Configuration.load(project.places().withProject(api))))
                .extracting(Finding::id)
                .containsExactly("settings-not-loaded");
    }

    private void fixTheOnlyFinding() {
        assertThat(findings()).hasSize(1);
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(requireNonNull(findings().get(0).fix()).change());
        drafts.saveAll();
        assertThat(findings()).isEmpty();
    }

    private void write(String file, String list, String... rules) {
        ObjectNode settings = Json.object();
        settings.putObject("permissions").set(list, Json.array(List.of(rules)));
        project.write(file, Json.pretty(settings));
    }

    private List<Finding> findings() {
        return LinterTest.lint(project.load());
    }

    private List<String> rules() {
        return project.load().effective().permissions().rules().stream()
                .map(PermissionRule::text)
                .toList();
    }
}
