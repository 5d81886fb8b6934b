package dev.hookstudio.sandbox.mounts;

import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Layer;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.system.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds hooks that are links to somewhere else, such as a dotfiles folder, and whose targets are safe to show. */
final class LinkedHooks {
    private static final byte[] SHEBANG = {'#', '!'};

    private LinkedHooks() {}

    /**
     * The user made the links in their own folder. A project's may have come with a clone, so they count only if they
     * lead to a script outside every personal folder.
     */
    static Stream<Path> of(EffectiveConfig config, List<Path> personal) {
        Path own = config.places().configDir();
        Stream<Path> listed = Stream.of("", "hooks", "scripts", "agents", "skills")
                .flatMap(name -> Disk.children(own.resolve(name)).stream())
                .filter(Files::isSymbolicLink);
        ScriptReader commands = ScriptReader.ofCommands(config.places());
        Stream<Path> called = config.handlers().stream()
                .flatMap(handler -> commands.of(handler).called().stream()
                        .filter(file -> !Disk.realPath(file).equals(file))
                        .filter(file -> (handler.layer() == Layer.USER && file.startsWith(own))
                                || (config.folders().stream().anyMatch(file::startsWith)
                                        && isPublicScript(Disk.realPath(file), personal))));
        return Stream.concat(listed, called).distinct();
    }

    private static boolean isPublicScript(Path file, List<Path> personal) {
        if (personal.stream().anyMatch(file::startsWith) || !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(SHEBANG.length), SHEBANG);
        } catch (IOException unreadable) {
            return false;
        }
    }
}
