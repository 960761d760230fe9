package io.sstkit.inspector.verify;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.StorageException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Collects the findings in one SSTable. A writer's bug may spoil every row, so most are only
 * counted.
 */
final class Findings {
    private static final int MAX_LISTED = 20;
    private static final int MAX_LISTED_LOSSES = 100_000;

    private final Map<Check, List<Finding>> listed = new EnumMap<>(Check.class);
    private final Descriptor sstable;
    private long unlisted;

    Findings(Descriptor sstable) {
        this.sstable = sstable;
    }

    void add(Finding finding) {
        add(finding.check(), () -> finding);
    }

    void add(Check check, Component file, String problem) {
        add(Finding.of(check, sstable.location(file), problem));
    }

    /** Asks for the finding only if it is to be listed. */
    void add(Check check, Supplier<Finding> finding) {
        List<Finding> ofKind = listed.computeIfAbsent(check, unused -> new ArrayList<>());
        boolean isLoss = check == Check.CHUNK || check == Check.DECODING;
        if (ofKind.size() < (isLoss ? MAX_LISTED_LOSSES : MAX_LISTED)) {
            ofKind.add(finding.get());
        } else {
            unlisted++;
        }
    }

    void addAll(Findings other) {
        other.listed().forEach(this::add);
        unlisted += other.unlisted;
    }

    boolean attempt(Check check, Component file, Runnable step) {
        return attempt(check, sstable.location(file), step);
    }

    /** Runs a step that reads a file; false, with a finding, if it cannot. */
    boolean attempt(Check check, String file, Runnable step) {
        try {
            step.run();
            return true;
        } catch (CorruptFileException | StorageException e) {
            add(unreadable(check, file, e));
            return false;
        }
    }

    /** The finding for a failure to read a file, unless that is only an interrupt. */
    static Finding unreadable(Check check, String file, RuntimeException cause) {
        if (cause instanceof InterruptedWorkException) {
            throw cause;
        }
        return cause instanceof CorruptFileException corrupt
                ? Finding.of(check, corrupt)
                : Finding.of(check, file, firstSentence(cause));
    }

    /** A failure's message without the advice that follows it. */
    static String firstSentence(RuntimeException failure) {
        String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return line.endsWith(".") ? line.substring(0, line.length() - 1) : line;
    }

    boolean has(Check check) {
        return listed.containsKey(check);
    }

    List<Finding> listed() {
        return listed.values().stream().flatMap(List::stream).toList();
    }

    long unlisted() {
        return unlisted;
    }
}
