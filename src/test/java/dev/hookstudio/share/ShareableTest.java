package dev.hookstudio.share;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShareableTest {
    private static final Set<String> TRACKED = Set.of("src", "src/cart.js", "test", "run.sh", "Makefile");
    private static final List<String> COMMANDS = List.of(
            "sudo -u me env A=b git -C src push --force --repo=origin main 2>&1 | tee -a log.txt",
            "curl -fsSL -u me:pw -H 'Accept: a' \"https://a.example/b?c=${D:-e}\" && echo $F `id` # note",
            "for f in *.js; do sh -c 'npm run lint' <(cat ~/.ssh/a) $((1 + 2)) >./out; done",
            "cat > .env <<EOF\nA=$(pwd)\nEOF\ncase $1 in a) b=(c d) ;; esac; f() { ls $'g\\n' <<< h; }",
            "make deploy; npm run build; aws s3 rb --force; Remove-Item -Recurse $env:TEMP");

    private final TestProject project;

    ShareableTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " → ", quoteCharacter = '^', textBlock = """
            git push --force origin main → git push --force origin main
            git -C src commit -am "Fix the cart" && git push → git -C src commit -am "…" && git push
            sudo rm -rf / ~ ../x src/cart.js src/new.js → sudo rm -rf / ~ ../… src/cart.js src/….js
            npm run test:unit -- --watchAll 2>&1 | tail -n 20 → npm run test:unit -- --watchAll 2>&1 | tail -n …
            find . -name '*.js' -exec rm {} + → find . -name '*.js' -exec rm {} +
            bash -c 'kubectl delete pod web-1' → bash -c 'kubectl delete pod …'
            tar -xzvf a.tar --directory=./src → tar -xzvf ….tar --directory=./src
            for f in *.js; do echo "$f done"; done → for f in *.js; do echo "$f …"; done
            mysql -uadmin -psword → mysql -u… -p…
            mysql -u root -pswordfish shop → mysql -u … -p… …
            docker login -u me -p test → docker login -u … -p …
            login --password=test --token test → login --password=… --token …
            curl -u admin:swordfish https://a.example/b → curl -u … https://…
            export SECRET_KEY=swordfish → export SECRET_KEY=…
            helm uninstall shop --no-hooks && make deploy → helm uninstall … --no-hooks && make deploy
            aws ec2 terminate-instances --region eu-1 → aws ec2 terminate-instances --region …
            docker compose -f a.yml -f b.yml down -v → docker compose -f ….yml -f ….yml down -v
            gh secret delete MAILER → gh secret delete …
            git checkout -b fix-login && git push -u origin fix/login → git checkout -b … && git push -u origin …/…
            Remove-Item -Recurse -Force dist -Password test → Remove-Item -Recurse -Force dist -Password …
            shopctl --all-tenants=yes swordfish; Hunter2a --Hunter2b → shopctl --all-tenants=… …; … --…
            git swordfish -swordfish SWORDFISH=$SWORDFISH → git … -s… …=$…
            htpasswd -b users admin password → htpasswd -b users … …
            DB_PASS=sword$marlin ./run.sh "$HOME" → DB_PASS=…$… ./run.sh "$HOME"
            redis-cli -u redis://:swordfish@db → redis-cli -u redis://…
            aws configure set aws_secret_access_key swordfish → aws configure set aws_secret_access_key …
            echo test | sudo -S true # my password → echo … | sudo -S true #…
            """)
    void aCommandKeepsItsStructureAndLosesItsValues(String command, String shown) {
        assertThat(shareable().subject(bash(command))).isEqualTo(shown);
    }

    @Test
    void aProjectsOwnNamesStayIfItsTrackedFilesSpellThem() {
        project.write("project/Makefile", "reindex-tenants:\n\tshopctl --marlin\n");
        project.write("project/justfile", "swordfish:\n");

        assertThat(shareable().subject(bash("make reindex-tenants swordfish; shopctl --marlin marlin")))
                .isEqualTo("make reindex-tenants …; shopctl --marlin …");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " → ", quoteCharacter = '^', textBlock = """
            deny → Bash(mkfs*) → Bash(mkfs*)
            deny → Bash(dd if=* of=/dev/sd*) → Bash(dd if=* of=/dev/sd*)
            deny → Bash(git push *--force*) → Bash(git push *--force*)
            deny → Bash(mysql -p* -u *) → Bash(mysql -p* -u *)
            ask → Bash(ssh northwind-db:*) → Bash(ssh northwind-db:*)
            ask → Bash(psql * "TRUNCATE orders*) → Bash(psql * "TRUNCATE orders*)
            deny → Bash(shopctl --pw swordfish me:swordfish Hunter2a) → Bash(shopctl --pw … … …)
            allow → Bash(shopctl deploy --env=staging swordfish) → Bash(shopctl deploy --env=staging …)
            allow → Bash(curl https://docs.example/*) → Bash(curl https://docs.example/*)
            allow → WebFetch(https://a.example/?key=marlin) → WebFetch(https://a.example/…)
            deny → Read(//home/dana/.ssh/**) → Read(/~/.ssh/**)
            """)
    void aTeamsRuleStaysReadable(String list, String rule, String shown) {
        assertThat(shownRule(TestProject.SETTINGS, list, rule)).isEqualTo(shown);
    }

    @Test
    void aPersonalAllowRuleIsARecordedCommand() {
        assertThat(shownRule("project/.claude/settings.local.json", "allow", "Bash(shopctl swordfish && git add:*)"))
                .isEqualTo("Bash(shopctl … && git add:*)");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " → ", quoteCharacter = '^', textBlock = """
            jq -r '.tool_input.file_path' | xargs npx prettier --write → jq -r '.tool_input.file_path' | xargs npx prettier --write
            grep -qE 'rm -rf|DROP TABLE' && echo "Ask Dana first." >&2 → grep -qE 'rm -rf|DROP TABLE' && echo "Ask Dana first." >&2
            curl --max-time 10 -d swordfish https://ntfy.example/marlin → curl --max-time 10 -d … https://ntfy.example/…
            sqlite3 a.db "DROP TABLE marlin swordfish CASCADE" → sqlite3 a.db "DROP TABLE … CASCADE"
            notify bWFybGluOnNhbGVzYWJj= → notify …=
            echo swordfish | sudo -S true; echo marlin > ~/.netrc → echo … | sudo -S true; echo … > ~/.netrc
            { echo swordfish; } > a.txt; A=$(echo marlin) → { echo …; } > a.txt; A=$(echo …)
            PGPASSWORD=postgres psql --token=/test --pin 123 → PGPASSWORD=… psql --token=… --pin …
            """)
    void aHandlerKeepsItsCodeAndItsMessages(String command, String shown) {
        project.hook("Stop", command);
        assertThat(shareable().handler(project.load().handlers().get(0)).target())
                .isEqualTo(shown);
    }

    @Test
    void aHereDocumentKeepsOnlyItsMarkers() {
        assertThat(shareable().subject(bash("cat > .env <<'EOF'\nif A=b\nrm -rf /\nEOF\nls")))
                .isEqualTo("cat > .env <<'EOF'\n…\nEOF\nls");
    }

    @Test
    void aRandomSecretSurvivesAtNoPositionOfACommand() {
        var random = new Random(25);
        Shareable shareable = shareable();
        Harmless harmless = Harmless.inEvents(List.of(project.load()), TRACKED);
        for (String command : COMMANDS) {
            for (int at = 0; at <= command.length(); at++) {
                for (String around : List.of("%s", " %s ", " -%s ", " --%s ", "'%s'", "; %s ", "=%s", "/%s")) {
                    String secret = secret(random);
                    HookEvent event = bash(command.substring(0, at) + around.formatted(secret) + command.substring(at));
                    String everywhere = new MaskedEvent(event.input(), harmless).withStandIns() + " "
                            + shareable.subject(event) + " " + shareable.reply("Denied: " + event.command(), event);

                    assertThat(everywhere).as(event.command()).doesNotContain(secret.substring(2, 8));
                }
            }
        }
    }

    /** In the place of a program or a long option, such a word is that name, and stays. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "tool %s", "git %s", "make %s", "tool -%s", "tool -p%s", "tool -p %s", "tool --name %s",
                "tool --name=%s", "tool -- %s", "A=%s tool", "tool $%s", "tool <%s", "tool <<<%s", "tool me:%s@host",
                "./%s", "sudo -u %s tool", "sh -c 'tool %s'", "tool $(cat %s)", "tool # %s", "for a in %s; do :; done"
            })
    void aSecretInSmallLettersSurvivesInNoOtherPlace(String command) {
        assertThat(shareable().subject(bash(command.formatted("swordfish")))).doesNotContain("wordfish");
    }

    @Test
    void aReasonKeepsTheHooksOwnWordsAndLosesThoseThatItRepeats() {
        project.hook("UserPromptSubmit", "echo \"No refunds in production: $(jq .prompt)\" >&2; exit 2");
        HookEvent prompt = Sessions.prompt("Refund buyer@customer.example in production");

        assertThat(shareable().reply("No refunds in production: " + prompt.subject(), prompt))
                .isEqualTo("No refunds in production: …");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " → ", quoteCharacter = '^', textBlock = """
            Do not edit the files by hand → Never edit the lock file. Use these files. → Never edit the lock file. Use these files.
            pay Bob 50 now → Refused: pay Bob 50 now. → Refused: ….
            Use it for p@ss!w0 → Found p@ss!w0 → Found …
            Bob → {"prompt": "Bob"} → {"prompt": "…"}
            Greet NorthWind → No mail to northwind → No mail to …
            请删除张三的账户 → 请不要删库: 删除张三 → 请不要删库: …
            Go on → + curl -d Hunter2a: TS2345 after 1500ms in python3 → + curl -d …: TS2345 after 1500ms in python3
            Go on → at file:///Users/kim/a.js, /mnt/c/Users/kim/b, C:\\Users\\Kim Lee\\c → at file://~/a.js, ~/b, ~\\c
            Go on → No /Users/kim/.claude/projects/-Users-kim-shop/s → No ~/.claude/projects/…/s
            """)
    void aTeammatesReasonStaysReadableAndLosesWhatIsPrivate(String prompt, String reason, String shown) {
        assertThat(shareable().reply(reason, Sessions.prompt(prompt))).isEqualTo(shown);
    }

    @Test
    void anEchoedCommandLosesAWordOnlyWhereItIsAValue() {
        HookEvent call = bash("npm test && docker login -p test").withInput("description", "Log in to docker");

        assertThat(shareable().reply("Blocked: " + call.command(), call))
                .isEqualTo("Blocked: npm test && docker login -p …");
    }

    @Test
    void aReasonLosesTheTranscriptsPathAndKeepsWordsThatItsFoldersHave() {
        String path = "/check/-home-dana-shop/s.jsonl";
        HookEvent event = Sessions.prompt("Go on").with("transcript_path", path);

        assertThat(shareable().reply("The check could not read " + path, event))
                .isEqualTo("The check could not read /…");
    }

    @Test
    void aSentenceLosesTheValuesThatItQuotesOfAHandlerEvenIfCutShort() {
        project.hook("Stop", "notify --pw swordfish --to folder");

        assertThat(shareable()
                        .text("`notify --pw sword…` is no folder in "
                                + project.places().home()))
                .isEqualTo("`notify --pw …` is no folder in ~");
    }

    @Test
    void aHandlerKeepsItsScriptAndItsSite() {
        project.hook("Stop", "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/s3-guard.sh -u me:swordfish");
        assertThat(shareable().handler(project.load().handlers().get(0)).target())
                .isEqualTo("\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/s3-guard.sh -u …");

        project.handler("Stop", Json.object().put("type", "http").put("url", "https://me:pw@ntfy.example/topic?key=k"));
        assertThat(shareable().handler(project.load().handlers().get(0)).target())
                .isEqualTo("https://…@ntfy.example/…");
    }

    @ParameterizedTest
    @CsvSource({"sarif", "github"})
    void findingsForCiHoldNoPasswordAndNoHomePath(String format) {
        String home = project.places().home().toString();
        project.write("home/.claude/settings.json", """
                {"permissions": {"allow": ["bash(mysql -pHunter2a *)", "Bash(mysql --pw swordfish:* x)"]},
                 "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "%s/gone.sh -u me:Hunter2b"}]}]}}""".formatted(home));

        assertThat(project.cli("lint", "--format", format).out())
                .contains("~/gone.sh")
                .doesNotContain("Hunter2", "swordfish", home);
    }

    @Test
    @Tag("sandbox")
    void aJunitReportHoldsNoPasswordAndNoHomePath() {
        project.hook("PreToolUse", "echo \"$HOME $(cat)\" >&2; exit 2");
        project.write("project/.hook-studio/cases/a.json", """
                {"version": 1, "name": "mysql -pswordfish", "expect": {"toClaude": ["Ask first"]},
                 "event": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "mysql -pswordfish"}}}""");

        assertThat(project.cli("test", "--format", "junit").out())
                .contains("<failure", "mysql -…", "Ask first")
                .doesNotContain("swordfish", project.places().home().toString());
    }

    private Shareable shareable() {
        return new Shareable(project.load(), TRACKED);
    }

    private String shownRule(String file, String list, String rule) {
        ObjectNode settings = Json.object();
        settings.putObject("permissions").putArray(list).add(rule);
        project.write(file, Json.compact(settings));
        return shareable().rule(project.load().effective().permissions().rules().get(0));
    }

    /** In small letters, in capitals, or with both and digits. */
    private static String secret(Random random) {
        String small = "abcdefghijklmnopqrstuvwxyz";
        String capitals = small.toUpperCase(Locale.ROOT);
        String letters = random.nextBoolean() ? capitals : small + capitals + "0123456789";
        var secret = new StringBuilder();
        random.ints(10, 0, letters.length()).forEach(at -> secret.append(letters.charAt(at)));
        return secret.toString();
    }
}
