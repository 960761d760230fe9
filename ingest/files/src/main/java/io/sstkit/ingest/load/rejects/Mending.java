package io.sstkit.ingest.load.rejects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.storage.Folder;
import io.sstkit.storage.ReadableFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A load of mended rejects. It is known by its write time, which is that of the load that rejected
 * them. The nth record of a rejects file gets the nth place that {@link RejectFiles} has kept.
 */
public final class Mending {
    private static final Pattern REJECTS = Pattern.compile("(\\d+-)rejects(-\\d+)-.*");

    /** A larger file is not compared with the unmended one, and so may be in any order. */
    private static final int COMPARED_BYTES = 8 << 20;

    /** In a file of thousands of records, this limits how far each is looked for. */
    private static final int COMPARED_PAIRS = 10_000_000;

    private record Kept(List<Place> places, boolean isReordered) {}

    private final Map<Input, Kept> files = new HashMap<>();
    private final List<Input> inputs;
    private final boolean isKnown;

    /** Empty unless the inputs are rejects, or the time is that of a load that kept places. */
    public static Optional<Mending> of(
            List<Input> inputs, long time, Folder attachments, Map<String, String> state) {
        String last = state.get(RejectFiles.ENTRY + time);
        if (last == null && inputs.stream().noneMatch(Mending::isRejectsFile)) {
            return Optional.empty();
        }
        Place anywhere = Place.among(time, last == null ? time : Long.parseLong(last));
        return Optional.of(new Mending(inputs, time, attachments, anywhere));
    }

    /** Whether it is named as the rejects of a load are. */
    public static boolean isRejectsFile(Input input) {
        return REJECTS.matcher(input.fileName()).matches();
    }

    private Mending(List<Input> given, long time, Folder attachments, Place anywhere) {
        String kind = RejectFiles.PLACES + time;
        List<String> known =
                attachments.list().fileNames().stream()
                        .filter(name -> name.matches("\\d+-" + kind + "-\\d+"))
                        .toList();
        isKnown = !known.isEmpty();
        for (Input input : given) {
            Matcher parts = REJECTS.matcher(input.fileName());
            String name = placesFile(parts, kind, known, given.size());
            files.put(
                    input,
                    known.contains(name)
                            ? read(input, attachments, name)
                            : new Kept(List.of(anywhere), true));
        }
        inputs = new ArrayList<>(given);
        inputs.sort(Comparator.comparing(input -> placesOf(input, 1).get(0).time()));
    }

    /**
     * The name of the file that holds the places of an input's records. A renamed input can be
     * matched only if the load had a single rejects file. The commit number at the start of a name
     * is ignored where possible, because it differs between the tables of one load.
     */
    private static String placesFile(Matcher rejects, String kind, List<String> known, int inputs) {
        if (!rejects.matches()) {
            return inputs == 1 && known.size() == 1 ? known.get(0) : "";
        }
        String ending = kind + rejects.group(2);
        List<String> alike = known.stream().filter(name -> name.endsWith(ending)).toList();
        return alike.size() == 1 ? alike.get(0) : rejects.group(1) + ending;
    }

    /** Whether the directory has kept the places of that load's rejects. */
    public boolean isKnown() {
        return isKnown;
    }

    private static Kept read(Input input, Folder attachments, String name) {
        List<Place> places =
                new String(attachments.readAll(name), ISO_8859_1)
                        .lines()
                        .map(Place::parse)
                        .toList();
        String unmended = name.replace(RejectFiles.PLACES, RejectFiles.UNMENDED);
        if (input.size() < 0 || !attachments.exists(unmended)) {
            return new Kept(places, true);
        }
        try (OpenInput open = OpenInput.open(input, bytes -> {});
                ReadableFile original = attachments.open(unmended)) {
            byte[] mended = open.bytes().peek(COMPARED_BYTES);
            if (Math.max(original.size(), mended.length) >= COMPARED_BYTES) {
                return new Kept(places, true);
            }
            return new Kept(
                    places,
                    isReordered(
                            RecordTexts.of(attachments.readAll(unmended)), RecordTexts.of(mended)));
        } catch (CorruptFileException | MalformedValueException reportedWhenItIsLoaded) {
            return new Kept(places, true);
        }
    }

    /** Whether two mended lines would be more like their originals if they changed places. */
    private static boolean isReordered(List<String> before, List<String> after) {
        int count = Math.min(before.size(), after.size());
        for (int i = 0; i < count; i++) {
            int own = likeness(before.get(i), after.get(i));
            for (int j = i + 1; j < Math.min(count, i + COMPARED_PAIRS / count); j++) {
                if (likeness(before.get(i), after.get(j)) + likeness(before.get(j), after.get(i))
                        > own + likeness(before.get(j), after.get(j))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** How many characters two lines share at their start and their end. */
    private static int likeness(String a, String b) {
        int limit = Math.min(a.length(), b.length());
        int start = 0;
        while (start < limit && a.charAt(start) == b.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < limit
                && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
            end++;
        }
        return start + end;
    }

    /** In the order of the load that rejected their records. */
    public List<Input> inputs() {
        return inputs;
    }

    /** If records were added, removed or moved, each may be any of the file's rejects. */
    public List<Place> placesOf(Input input, int records) {
        Kept kept = requireNonNull(files.get(input));
        return records == kept.places().size() && !kept.isReordered()
                ? kept.places()
                : Collections.nCopies(
                        records, kept.places().stream().reduce(Place::or).orElseThrow());
    }
}
