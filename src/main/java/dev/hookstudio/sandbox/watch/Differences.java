package dev.hookstudio.sandbox.watch;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.model.Withheld.Resource;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.ProcessActivity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers all that a run would have had outside the sandbox. */
public final class Differences {
    /** Of each kind. A search through a hidden folder could name thousands. */
    private static final int MAX_MISSED = 20;

    private final Grants grants;
    private final MissedVariables variables;
    private final MissedSettings settings;

    public Differences(HandlerRunner.Stage stage, Grants grants, Map<String, String> environment) {
        this.grants = grants;
        this.variables = new MissedVariables(stage, environment);
        this.settings = new MissedSettings(stage.config().places());
    }

    /** Without an activity, only what the handler's code shows can be found. */
    public List<Withheld> of(
            Handler handler, Launch launch, @Nullable ProcessActivity activity, Layout layout, MissedPaths paths)
            throws IOException, InterruptedException {
        List<Withheld> missed = new ArrayList<>();
        if (activity != null) {
            Stream<Path> files = Stream.concat(
                    paths.of(activity).stream(), settings.of(variables.codeOf(handler), activity, layout).stream());
            add(missed, Resource.PATH, files.distinct().map(Path::toString));
            if (!grants.network()) {
                Stream<String> addresses = activity.contacts().stream()
                        .filter(contact -> !contact.own())
                        .map(ProcessActivity.Contact::address);
                add(missed, Resource.NETWORK, Stream.concat(addresses, MissedPorts.of(activity)));
            }
            add(missed, Resource.ABILITY, MissedAbilities.of(activity, layout));
        }
        add(missed, Resource.VARIABLE, variables.of(handler, launch, activity));
        return List.copyOf(missed);
    }

    private static void add(List<Withheld> missed, Resource resource, Stream<String> names) {
        names.limit(MAX_MISSED).forEach(name -> missed.add(new Withheld(resource, name)));
    }
}
