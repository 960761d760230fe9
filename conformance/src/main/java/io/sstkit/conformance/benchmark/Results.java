package io.sstkit.conformance.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The measurements so far, a file for each, so that the suite can be run in parts. */
final class Results {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;

    Results(Path folder) {
        this.folder = Folders.create(folder);
    }

    Optional<Measurement> find(Scenario scenario, Role side) {
        File file = fileOf(scenario, side).toFile();
        return file.exists()
                ? Optional.of(Unchecked.get(() -> JSON.readValue(file, Measurement.class)))
                : Optional.empty();
    }

    /** Empty unless every side has been measured. */
    Optional<Figures> figuresOf(Scenario scenario) {
        Map<Role, Measurement> found = new EnumMap<>(Role.class);
        for (Role role : scenario.sides().keySet()) {
            find(scenario, role).ifPresent(measurement -> found.put(role, measurement));
        }
        return Optional.of(new Figures(found))
                .filter(any -> found.size() == scenario.sides().size());
    }

    void save(Scenario scenario, Role side, Measurement measurement) {
        Unchecked.get(
                () -> Files.write(fileOf(scenario, side), JSON.writeValueAsBytes(measurement)));
    }

    void forget(Scenario scenario, Role side) {
        Folders.delete(fileOf(scenario, side));
    }

    void saveCommit(Scenario scenario, String commit) {
        Unchecked.get(() -> Files.writeString(fileOf(scenario, "commit"), commit));
    }

    /** The commits that were measured: more than one if the code changed between parts. */
    List<String> commitsOf(List<Scenario> scenarios) {
        return scenarios.stream()
                .map(scenario -> fileOf(scenario, "commit"))
                .filter(Files::exists)
                .map(file -> Unchecked.get(() -> Files.readString(file)))
                .distinct()
                .toList();
    }

    private Path fileOf(Scenario scenario, Role side) {
        return fileOf(scenario, side + ".json");
    }

    private Path fileOf(Scenario scenario, String ending) {
        return folder.resolve(scenario.name().replace('/', '.') + "." + ending);
    }
}
