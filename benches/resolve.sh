#!/usr/bin/env bash
# Times the resolution of 500 skills with 20 versions each, from a folder registry and a warm cache.
#
#   benches/resolve.sh               builds the release binary first
#   SKILLS=path benches/resolve.sh   uses that binary
#
# Each version needs the next skill and two later ones, in random ranges. Version 10 of everything always
# fits, so there is a solution, but the newer versions mostly contradict each other.
set -euo pipefail

count=500 versions=20 runs=7
root=$(cd "$(dirname "$0")/.." && pwd)
if [ -z "${SKILLS:-}" ]; then
    cargo build --release --quiet --manifest-path "$root/Cargo.toml"
    SKILLS=${CARGO_TARGET_DIR:-$root/target}/release/skills
fi
SKILLS=$(cd "$(dirname "$SKILLS")" && pwd)/$(basename "$SKILLS")
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
registry=$work/project/reg/.well-known/agent-skills
mkdir -p "$work"/{home,lists,project/.git} "$registry"/{files,skills}
skills() { env -i PATH="$PATH" HOME="$work/home" "$SKILLS" -C "$work/project" "$@"; }

cd "$registry"
echo '{"$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": []}' >index.json
awk -v count=$count -v versions=$versions '
    # Our own generator, so that every awk makes the same graph.
    function below(limit) { seed = seed * 16807 % 2147483647; return seed % limit }
    function need(other, version,    low) {
        low = version == 10 ? 10 - below(6) : 1 + below(versions)
        return sprintf("s%03d@>=%d,<=%d", other, low, version == 10 ? 10 + below(6) : low + 4 + below(10))
    }
    BEGIN {
        seed = 1
        for (skill = 1; skill <= count; skill++) for (version = 1; version <= versions; version++) {
            needs = skill < count ? need(skill + 1, version) : ""
            for (step = 0; step < 2; step++) {
                other = skill + 2 + 5 * step + below(5)
                if (other <= count) needs = needs ";" need(other, version)
            }
            file = sprintf("files/s%03d-%02d", skill, version)
            printf "---\nname: s%03d\ndescription: Helps.\nmetadata:\n  version: %d.0.0\n", skill, version >file
            printf "  skill-dependencies: \"%s\"\n---\nSteps.\n", needs >file
            close(file)
            print needs
        }
    }' >"$work/needs"
(cd files && printf '%s\n' * | LC_ALL=C sort | xargs "${sum[@]}") >"$work/files"
cd "$work/lists"
awk '{ print $1 "  SKILL.md" >$2; close($2) }' "$work/files"
awk '{ print $2 }' "$work/files" | xargs "${sum[@]}" >"$work/contents"
cd "$registry/skills"
paste -d ' ' "$work/files" "$work/contents" "$work/needs" | awk -v versions=$versions '{
    split($2, id, "-"); file = id[1] ".json"; version = id[2] + 0
    needs = $5 == "" ? "" : "\"" $5 "\""; gsub(/;/, "\", \"", needs)
    printf "%s", (version == 1 ? "{\"version\": 1, \"name\": \"" id[1] "\", \"releases\": [" : ",") >file
    printf "{\"version\": \"%d.0.0\", \"description\": \"Helps.\", \"url\": \"files/%s\",", version, $2 >file
    printf "\"digest\": \"sha256:%s\", \"content\": \"sha256:%s\",", $1, $3 >file
    printf "\"dependencies\": [%s], \"published\": \"2026-01-01T00:00:00Z\"}\n", needs >file
    if (version == versions) { print "]}" >file; close(file) }
}'

cd "$work/project"
printf 'agents = ["universal"]\n[registries]\nreg = "./reg"\n' >skills.toml
skills add reg:s001 --dry-run >"$work/plan" 2>"$work/notes" || { cat "$work/notes" >&2; exit 1; }
chosen=$(grep -c '^+ s' "$work/plan")
[ "$chosen" -eq $count ] || { echo "expected $count skills, not $chosen" >&2; exit 1; }
echo "$chosen skills resolved, $(grep -c " $versions\.0\.0" "$work/plan" || true) of them at their newest version"

TIMEFORMAT='%R %U %S'
for _ in $(seq $runs); do
    { time skills add reg:s001 --dry-run >/dev/null 2>&1; } 2>&1
done | sort -n | awk -v runs=$runs '
    { wall[NR] = $1; cpu[NR] = $2 + $3 }
    END {
        middle = (runs + 1) / 2
        printf "median %.2f s (processor %.2f s), fastest %.2f s, slowest %.2f s\n", wall[middle], cpu[middle], wall[1], wall[NR]
        exit wall[middle] >= 1
    }' && status=0 || status=$?
uptime
exit $status
