package dev.hookstudio.bench.inspect;

import dev.hookstudio.config.RealPaths;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Withheld;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the user what granting a withheld path, variable or the network would expose. */
public record Exposure(Withheld wanted, String words) {
    /** One for each grant that is needed. All network addresses share one grant. */
    public static List<Exposure> of(Stream<Withheld> withheld, Places places) {
        Map<Grants, Withheld> byGrant = new LinkedHashMap<>();
        withheld.filter(wanted -> wanted.resource() != Withheld.Resource.ABILITY)
                .forEach(wanted -> byGrant.putIfAbsent(Grants.NONE.with(wanted), wanted));
        return byGrant.values().stream().map(wanted -> of(wanted, places)).toList();
    }

    /** It follows links on disk, since a harmless name may lead to a key. */
    public static Exposure of(Withheld wanted, Places places) {
        return new Exposure(
                wanted,
                switch (wanted.resource()) {
                    case NETWORK -> "Every handler could then reach any address, and send out whatever it can read.";
                    case VARIABLE ->
                        "Every handler could then read the value of " + wanted.name() + "."
                                + (Credentials.areIn(wanted.name()) ? " It looks like a credential." : "");
                    case ABILITY -> "No grant allows this.";
                    case PATH -> ofPath(Path.of(wanted.name()), places);
                });
    }

    private static String ofPath(Path path, Places places) {
        Path real = new RealPaths().apply(path);
        boolean secret = Credentials.areAt(path, places)
                || Credentials.areAt(real, places)
                || Credentials.mayBeBelow(real, places);
        return "Every handler could then read " + (Files.isDirectory(real) ? "everything in " : "") + places.show(path)
                + (real.equals(path) ? "" : ", which leads to " + places.show(real)) + "."
                + (secret ? " Credentials are kept there." : "");
    }
}
