# Starts the JVM, for the launchers of both the checkout and the archive.
#
# The first start with a given Java and set of jars fills a cache with the codecs' native libraries
# and a class data sharing archive, which spare later starts from unpacking and parsing them. The
# cache may be deleted at any time. Where it cannot be written, sstkit only starts more slowly.
#
#   lib*.so        the native libraries
#   KIND.classes   the classes that a kind of job loads
#   classes.jsa    the archive of the classes in all those lists
#   ready          there is nothing to do; a job that adds a list deletes it
#   staged.*       work in progress, or what a killed start left

# launch LIB_FOLDER CACHE_FOLDER ARGUMENT...
launch() {
  local lib=$1 caches=$2 java cache fd terminals=''
  local -a options user_options
  shift 2

  prepare
  use_archive
  use_libraries
  list_classes "$@"
  tune_memory "$@"

  for fd in 0 1 2; do
    if [[ -t $fd ]]; then terminals+=$fd; fi
  done

  read -r -d '' -a user_options <<<"${JAVA_OPTS:-}" || true
  exec "$java" "${options[@]}" "-Dsstkit.terminals=$terminals" \
    ${user_options[@]+"${user_options[@]}"} io.sstkit.tools.Main "$@"
}

# Sets java, options and cache for the folders lib and caches, and fills the cache if need be.
prepare() {
  local key jar common='' usual='' rare=''

  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  if ! java=$(command -v "$java"); then
    echo "error: sstkit needs Java 17 or later. Put java on the PATH, or set JAVA_HOME." >&2
    exit 1
  fi

  # Java decodes arguments and file names by the locale, and in the C locale it loses all but ASCII.
  # A system that lacks this locale, such as an older macOS, has Java use UTF-8 anyway.
  { export LC_ALL=C.UTF-8; } 2>/dev/null

  # Java opens each jar in turn until it finds a class, so those that every command uses come first.
  for jar in "$lib"/*.jar; do
    case ${jar##*/} in
      sstkit-* | picocli-*) common+=$jar: ;;
      lz4-* | jackson-core-* | fastdoubleparser-* | commons-*) usual+=$jar: ;;
      *) rare+=:$jar ;;
    esac
  done

  options=(
    -cp "$common$usual${rare#:}"
    -XX:-UsePerfData
    -XX:MaxRAMPercentage=75
    # With less inlining the compiler is done in half the time, and most runs last only seconds.
    -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000
    # Three times the usual counts, so that the optimizing compiler gets to the row loops sooner.
    -XX:Tier4InvocationThreshold=15000 -XX:Tier4MinInvocationThreshold=2000
    -XX:Tier4CompileThreshold=40000 -XX:Tier4BackEdgeThreshold=120000
    # Java keeps only 5 idle connections, so most of S3's 16 threads would connect for each request.
    -Dhttp.maxConnections=32
    # The parser of the command line reflects often enough for Java 17 to generate classes for it.
    -Dsun.reflect.inflationThreshold=10000
    # Standard output is for results alone.
    -XX:+DisplayVMOutputToStderr -Xlog:disable "-Xlog:all=warning,cds*=off:stderr"
    # The codecs use JNI and Unsafe, which Java 24 and later warn of.
    --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow
  )

  key=$(ls -ilLn "$java" "$lib"/*.jar | cksum)
  cache=$caches/${key%% *}
  if [[ ! -e $cache/ready ]] && mkdir -p "$cache" 2>/dev/null && [[ -w $cache ]]; then
    # This takes long enough to look like a hang. Scripts and cron jobs are not told.
    if [[ -t 2 ]]; then echo "Preparing sstkit to start faster. This takes a few seconds." >&2; fi
    fill_cache </dev/null >/dev/null 2>&1 || true
  fi
}

# Files are made in a private folder and then renamed, so several starts may do this at once.
fill_cache() (
  staged=$(mktemp -d "$cache/staged.XXXXXX") || exit
  trap 'rm -rf "$staged"' EXIT
  options+=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1)
  { [[ -e $cache/local.classes ]] || train; } && make_archive
  # A step that failed would fail at every start. One that was interrupted or killed is tried again.
  case $? in 129 | 130 | 137 | 143) exit ;; esac
  touch "$cache/ready"
  rm -rf "$cache"/staged.*
)

train() {
  "$java" "${options[@]}" io.sstkit.tools.install.NativeLibraries "$staged" || return
  mv "$staged"/lib* "$cache"
  use_libraries
  "$java" "${options[@]}" "-XX:DumpLoadedClassList=$staged/list" \
    io.sstkit.tools.install.TrainingRun "$staged" &&
    cat "$staged/unused" >>"$staged/list" &&
    mv "$staged/list" "$cache/local.classes"
}

make_archive() {
  # Each list numbers its classes from 0. Only those of other class loaders need their numbers.
  sed -e '/ source: /d' -e 's/ id: [0-9]*$//' "$cache"/*.classes >"$staged/all" &&
    "$java" "${options[@]}" -Xshare:dump "-XX:SharedClassListFile=$staged/all" \
      "-XX:SharedArchiveFile=$staged/classes.jsa" &&
    mv -f "$staged/classes.jsa" "$cache"
}

# Training on Kafka, S3 and Avro would double the time of everyone's first start. So the
# first job of each such kind lists the classes that it loads. If it succeeds, it runs keep_classes.
list_classes() {
  local kind='' staged keep format='--value-format[= ]([a-z]+)'
  case "$*" in
    consume*)
      kind=kafka
      if [[ $* =~ $format ]]; then kind+=-${BASH_REMATCH[1]}; fi
      ;;
    load*avro* | schema*avro*) kind=avro ;;
  esac
  if [[ $* == *s3://* ]]; then kind+=${kind:+-}s3; fi
  if [[ -z $kind || -e $cache/$kind.classes || ! -e $cache/classes.jsa || ! -w $cache ]]; then return; fi
  case " $* " in *' -h '* | *' --help '* | *' --dry-run '*) return ;; esac
  rm -rf "$cache/staged.$kind".* 2>/dev/null || true
  staged=$cache/staged.$kind.$$
  printf -v keep 'source %q; keep_classes %q %q %q %q' \
    "${BASH_SOURCE[0]}" "$lib" "$caches" "$staged" "$cache/$kind.classes"
  options+=("-XX:DumpLoadedClassList=$staged" "-Dsstkit.keepClasses=$keep")
}

# keep_classes LIB_FOLDER CACHE_FOLDER STAGED_LIST LIST now|later
keep_classes() {
  local lib=$1 caches=$2 java cache
  local -a options
  mv -f "$3" "$4" 2>/dev/null && rm -f "${4%/*}/ready" && [[ $5 == now ]] && prepare
}

use_archive() {
  if [[ -e $cache/classes.jsa ]]; then
    # By default Java moves the archive to a random address. That rewrites every page of it, which
    # takes 30 ms and as much memory as the archive is large.
    options+=("-XX:SharedArchiveFile=$cache/classes.jsa")
    options+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  fi
}

use_libraries() {
  if [[ -e $cache/liblz4-java.so ]]; then options+=("-Djava.library.path=$cache"); fi
  if [[ -e $cache/libzstd-jni.so ]]; then options+=("-DZstdNativePath=$cache/libzstd-jni.so"); fi
  if [[ -e $cache/libsnappyjava.so ]]; then options+=("-Dorg.xerial.snappy.lib.path=$cache"); fi
}

# Rows live in a few large, reused buffers. The simplest collector suits that, and a small young
# generation keeps the process near its --memory. The buffers bypass it, or each would be copied
# once. A collector or size that the user chose wins.
tune_memory() {
  local chosen="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_OPTS:-}" huge_pages=''
  local young=64m pretenured=4m serial=yes
  local collector='-XX:\+Use[A-Za-z0-9]+GC' small_heap='-Xmx(1?[0-9]{1,2}[mM]|[0-9]{1,5}[kK])'
  # A file of options may give --memory too.
  local limit='-Xm|MaxRAM|MaxHeap|--memory|--options'
  if [[ ! $chosen =~ $collector ]]; then
    if [[ ${1:-} == query || ${1:-} == dump ]]; then
      # These make garbage only for each piece of a table, but a long run would touch all 64 MiB.
      young=16m
      # Many threads have more output waiting than fits in that, and one thread would copy it all.
      if has_many_cores; then serial=''; fi
    elif [[ ${1:-} == consume ]]; then
      # Kafka's client allocates each fetch anew. Those in use must fit a survivor space, or they
      # pile up in the old generation.
      options+=(-XX:SurvivorRatio=4)
      # Debezium's JSON is fetched 8 MiB at a time. Many fetchers would have too much to copy.
      if reads_debezium_json "$@" && [[ ! "$chosen $*" =~ $limit ]] && ! has_many_cores; then
        young=200m pretenured=12m
      fi
    fi
    if [[ $serial ]]; then
      options+=(-XX:+UseSerialGC "-XX:PretenureSizeThreshold=$pretenured")
    else
      options+=(-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy)
    fi
    [[ $chosen =~ $small_heap ]] || options+=("-Xmn$young")
  fi
  { read -r huge_pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null || true
  if [[ $huge_pages == *'[madvise]'* ]]; then options+=(-XX:+UseTransparentHugePages); fi
}

reads_debezium_json() {
  [[ $* == *--value-format[=\ ]debezium* && ! $* =~ --schema-registry|--value-schema ]]
}

# More than four, or a container on such a machine. Asking nproc would cost a process.
has_many_cores() {
  local online=0
  if [[ $chosen =~ ActiveProcessorCount=([0-9]+) ]]; then ((BASH_REMATCH[1] > 4)); return; fi
  { read -r online </sys/devices/system/cpu/online; } 2>/dev/null || true
  ((${online##*[-,]} >= 4))
}
