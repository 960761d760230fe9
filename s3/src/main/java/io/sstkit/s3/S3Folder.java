package io.sstkit.s3;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.s3.S3Failures.RefusedAccessException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.MissingFileException;
import io.sstkit.storage.ReadableFile;
import io.sstkit.storage.RemoteFolder;
import io.sstkit.storage.StorageException;
import io.sstkit.storage.WritableFile;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/**
 * The keys that start with a prefix.
 *
 * @param prefix empty for the whole bucket, and otherwise ends in a slash
 * @param isOutside whether it was reached through a parent, and so may lie outside what the user
 *     named. Policies often allow one prefix only: what they hide outside it counts as absent.
 */
record S3Folder(String bucket, String prefix, boolean isOutside) implements RemoteFolder {
    @Override
    public String location() {
        String url = new S3Object(bucket, prefix).location();
        return url.substring(0, url.length() - 1);
    }

    @Override
    public String locationOf(String name) {
        return object(name).location();
    }

    private S3Object object(String name) {
        return new S3Object(bucket, prefix + name);
    }

    @Override
    public String name() {
        return prefix.isEmpty() ? "" : prefix.substring(startOfName(), prefix.length() - 1);
    }

    private int startOfName() {
        return prefix.lastIndexOf('/', prefix.length() - 2) + 1;
    }

    @Override
    public Optional<Folder> parent() {
        return prefix.isEmpty()
                ? Optional.empty()
                : Optional.of(new S3Folder(bucket, prefix.substring(0, startOfName()), true));
    }

    @Override
    public S3Folder child(String name) {
        if (isDots(name)) {
            throw new InvalidRequestException(
                    locationOf(name)
                            + ": in S3, '"
                            + name
                            + "' does not lead to another folder.\nWrite the location without it.");
        }
        return new S3Folder(bucket, prefix + name + "/", isOutside);
    }

    /** Legal in a key, but a path made from such a name could lead out of its folder. */
    private static boolean isDots(String name) {
        return name.equals(".") || name.equals("..");
    }

    @Override
    public boolean exists() {
        return probe(this::holdsSomething);
    }

    private boolean holdsSomething() {
        ListObjectsV2Response first =
                S3Connection.call(
                        "list",
                        location(),
                        s3 -> s3.listObjectsV2(listing(prefix).maxKeys(1).build()));
        return prefix.isEmpty() || !first.contents().isEmpty() || !first.commonPrefixes().isEmpty();
    }

    /** One listing of the names that start alike answers for a file and a folder at once. */
    @Override
    public boolean exists(String name) {
        return probe(
                () -> {
                    Listing alike = list(name);
                    return alike.fileNames().contains(name) || alike.folders().contains(name);
                });
    }

    private boolean probe(BooleanSupplier question) {
        try {
            return question.getAsBoolean();
        } catch (RefusedAccessException e) {
            if (isOutside) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public Optional<Listing.Entry> entry(String name) {
        try {
            return object(name).entry();
        } catch (RefusedAccessException e) {
            // A policy for "backups/*" does not cover the key "backups".
            if (isOutside && child(name).exists()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Listing list() {
        return list("");
    }

    private Listing list(String startOfNames) {
        List<Listing.Entry> files = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        ListObjectsV2Request request = listing(prefix + startOfNames).build();
        for (ListObjectsV2Response page :
                S3Connection.call(
                        "list",
                        location(),
                        s3 -> s3.listObjectsV2Paginator(request).stream().toList())) {
            for (var file : page.contents()) {
                String name = file.key().substring(prefix.length());
                // Some tools mark a folder by an empty object with the folder's own key.
                if (!name.isEmpty() && !name.endsWith("/")) {
                    files.add(
                            new Listing.Entry(
                                    name,
                                    file.size(),
                                    file.lastModified().toEpochMilli(),
                                    Objects.toString(file.eTag(), "")));
                }
            }
            for (var folder : page.commonPrefixes()) {
                folders.add(
                        folder.prefix().substring(prefix.length(), folder.prefix().length() - 1));
            }
        }
        files.removeIf(file -> isDots(file.name()));
        files.sort(Comparator.comparing(Listing.Entry::name));
        return new Listing(
                files, folders.stream().filter(name -> !isDots(name)).sorted().distinct().toList());
    }

    private ListObjectsV2Request.Builder listing(String startOfKeys) {
        return ListObjectsV2Request.builder().bucket(bucket).prefix(startOfKeys).delimiter("/");
    }

    @Override
    public ReadableFile open(String name) {
        return open(existing("read", name));
    }

    private Listing.Entry existing(String action, String name) {
        return entry(name)
                .orElseThrow(() -> new MissingFileException(action, locationOf(name), null));
    }

    @Override
    public ReadableFile open(Listing.Entry listed) {
        S3Object object = object(listed.name());
        return new PrefetchingFile(
                object.location(),
                listed.size(),
                (start, length) -> object.read(listed, start, length),
                BlockBudget.SHARED);
    }

    /** In one request, so that a file which is being replaced gives its old bytes or its new. */
    @Override
    public byte[] readAll(String name) {
        return object(name).readAll();
    }

    @Override
    public WritableFile create(String name) {
        if (entry(name).isPresent()) {
            throw StorageException.of(
                    "create", locationOf(name), new FileAlreadyExistsException(name));
        }
        return new S3WritableFile(object(name));
    }

    @Override
    public void overwrite(String name, byte[] content) {
        object(name).put(content, content.length);
    }

    @Override
    public void moveFile(String name, RemoteFolder target, String newName) {
        linkOrCopy(name, target, newName);
        delete(name);
    }

    @Override
    public void linkOrCopy(String name, Folder target, String newName) {
        Place place = target.placeOf(newName);
        if (place.folder() instanceof S3Folder destination) {
            object(name).copyTo(destination.object(place.name()), existing("copy", name).size());
        } else {
            copy(name, target, newName);
        }
    }

    @Override
    public void delete(String name) {
        object(name).delete();
    }

    /** Also drops the unfinished uploads of a writer that died, which no listing shows. */
    @Override
    public void deleteRecursively() {
        RemoteFolder.super.deleteRecursively();
        var request = ListMultipartUploadsRequest.builder().bucket(bucket).prefix(prefix).build();
        try {
            for (var upload :
                    S3Connection.call(
                            "list",
                            location(),
                            s3 ->
                                    s3.listMultipartUploadsPaginator(request).uploads().stream()
                                            .toList())) {
                if (upload.key().startsWith(prefix)) {
                    MultipartUpload.abort(new S3Object(bucket, upload.key()), upload.uploadId());
                }
            }
        } catch (SstkitException notAllowed) {
            // This takes a permission of its own. A lifecycle rule of the bucket does the same.
        }
    }

    /** A folder comes into being with its first object. */
    @Override
    public boolean createSelf() {
        return false;
    }

    @Override
    public void createWithParents() {}

    @Override
    public boolean deleteSelfIfEmpty() {
        boolean empty = list().equals(Listing.EMPTY);
        if (empty && !prefix.isEmpty()) {
            delete(""); // Its marker, if it has one.
        }
        return empty;
    }

    /** A lock here is a lease file, and readers must not write to their source. */
    @Override
    public boolean locksForReaders() {
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof S3Folder folder && location().equals(folder.location());
    }

    @Override
    public int hashCode() {
        return location().hashCode();
    }

    @Override
    public String toString() {
        return location();
    }
}
