package dev.hookstudio.share;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShareableTest {
    private static final Set<String> TRACKED = Set.of("src", "src/cart.js", "test", "run.sh");
    private static final List<String> COMMANDS = List.of(
            "sudo -u me env A=b git -C src push --force --repo=origin main 2>&1 | tee -a log.txt",
            "curl -fsSL -u me:pw -H 'Accept: a' \"https://a.example/b?c=${D:-e}\" && echo $F `id` # note",
            "for f in *.js; do sh -c 'npm run lint' <(cat ~/.ssh/a) $((1 + 2)) >./out; done",
            "cat > .env <<EOF\nA=$(pwd)\nEOF\ncase $1 in a) b=(c d) ;; esac; f() { ls $'g\\n' <<< h; }");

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
            DB_PASS=sword$fish ./run.sh "$HOME" → DB_PASS=…$… ./run.sh "$HOME"
            redis-cli -u redis://:swordfish@db → redis-cli -u redis://…
            aws configure set aws_secret_access_key swordfish → aws configure set … …
            echo test | sudo -S true # my password → echo … | sudo -S true #…
            """)
    void aCommandKeepsItsStructureAndLosesItsValues(String command, String shown) {
        assertThat(shareable().command(command)).isEqualTo(shown);
    }

    @Test
    void aHereDocumentKeepsOnlyItsMarkers() {
        assertThat(shareable().command("cat > .env <<'EOF'\nif A=b\nrm -rf /\nEOF\nls"))
                .isEqualTo("cat > .env <<'EOF'\n…\nEOF\nls");
    }

    @Test
    void aRandomSecretSurvivesAtNoPositionOfACommand() {
        var random = new Random(25);
        Shareable shareable = shareable();
        for (String command : COMMANDS) {
            for (int at = 0; at <= command.length(); at++) {
                for (String around : List.of("%s", " %s ", " -%s ", " --%s ", "'%s'", "; %s ", "=%s", "/%s")) {
                    String secret = secret(random);
                    HookEvent event = bash(command.substring(0, at) + around.formatted(secret) + command.substring(at));
                    String everywhere = new MaskedEvent(event.input(), TRACKED).withStandIns() + " "
                            + shareable.subject(event) + " " + shareable.reply("Denied: " + event.command(), event);

                    assertThat(everywhere).as(event.command()).doesNotContain(secret.substring(2, 8));
                }
            }
        }
    }

    @Test
    void aReasonKeepsTheHooksOwnWordsAndLosesThoseThatItRepeats() {
        project.hook("UserPromptSubmit", "echo \"No refunds in production: $(jq .prompt)\" >&2; exit 2");
        HookEvent prompt = Sessions.prompt("Refund buyer@customer.example in production");

        assertThat(shareable().reply("No refunds in production: " + prompt.subject(), prompt))
                .isEqualTo("No refunds in production: … in production");
    }

    @Test
    void aReasonLosesTheTranscriptsPathAndKeepsWordsThatItsFoldersHave() {
        String path = "/check/-home-dana-shop/s.jsonl";
        HookEvent event = Sessions.prompt("Go on").with("transcript_path", path);

        assertThat(shareable().reply("The check could not read " + path, event))
                .isEqualTo("The check could not read …");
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

    private Shareable shareable() {
        return new Shareable(project.load(), TRACKED);
    }

    /** Letters of both cases and digits, as a generated password has. */
    private static String secret(Random random) {
        String letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
        var secret = new StringBuilder();
        random.ints(10, 0, letters.length()).forEach(at -> secret.append(letters.charAt(at)));
        return secret.insert(3 + random.nextInt(4), random.nextInt(10)).toString();
    }
}
