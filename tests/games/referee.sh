#!/bin/sh
# How `turnpost referee` and `turnpost simulate` answer, fail and exit.
set -u

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1
failures=0
game='game lastjump players=4\n'

# check NAME STATUS PATTERN ARGUMENT... runs turnpost. The shell pattern must match all its output,
# with "~" for each line end.
check() {
	name=$1 wanted=$2 pattern=$3
	shift 3
	"$TURNPOST" "$@" <input >output 2>&1
	status=$?
	output=$(tr '\n' '~' <output)
	# shellcheck disable=SC2254
	case $status:$output in
	"$wanted":$pattern) echo "passed: $name" ;;
	*)
		echo "FAILED: $name: status $status, output $output"
		failures=$((failures + 1))
		;;
	esac
}

# script NAME STATUS PATTERN TEXT sends the text to the referee.
script() {
	printf '%b' "$4" >input
	check "$1" "$2" "$3" referee
}

script "comments get no answer" 0 'ok~ok~' "# note\n\n${game}  expect day = 1 # note"
script "CRLF and a byte-order mark" 0 'ok~ok~' '\0357\0273\0277game lastjump players=4\r\n1: pass\r\n'
script "typed orders are evened out" 0 'ok~ok~ok~' "${game}1:  Go WAR ;train.\nexpect sheet 1 = go war; train"
script "facts are indented" 0 'ok~  phase = action~  day = 1~*~ok~' "${game}facts public"
script "an illegal order" 1 'ok~refused: “train”: *go war*~ok~' "${game}1: train\nexpect no sheet"
script "a wrong value" 1 'ok~failed: stdin:3: *“day = 2”*“day = 1”~ok~' "${game}\nexpect day = 2\ndeadline"
script "a hidden fact" 1 'ok~failed: stdin:2: *no such fact~' "${game}expect 1: handsize 2 = 4"
script "a fact that should be absent" 1 'ok~failed: stdin:2: *hand 1 = *~' "${game}expect 1: no hand"
script "a refusal that does not come" 1 'ok~failed: stdin:2: *accepted~ok~' "${game}refuse 1: pass\nexpect no sheet"
script "a bad position is dropped" 1 'ok~ok~ok~refused: *prep = 9*~ok~' "${game}set prep = 9\nset day = 2\ndeadline\nexpect day = 1"
script "a bad position is no refusal of orders" 1 'ok~ok~refused: *~' "${game}set prep = 9\nrefuse 1: dance"
script "a bad position before a new game" 1 'ok~ok~refused: *~ok~' "${game}set prep = 9\ngame lastjump players=5\nexpect at 5 = corridors"
script "no game yet" 1 'failed: stdin:1: *no game yet*~' 'deadline'
script "a refused game drops the last" 1 'ok~refused: *4 to 9*~failed: *~' "${game}game lastjump players=3\ndeadline"
script "bad setups" 1 'refused: *chess*~refused: *players=N*~refused: *goal*~refused: *needs a human*~' \
	'game chess players=2\ngame lastjump\ngame lastjump players=4 goal=0\ngame lastjump players=4 cyborgs=4'
script "senseless lines" 1 'ok~failed: *dance*~failed: *KEY = VALUE*~failed: *no viewer*~refused: *no seat 5*~refused: *no order*~' \
	"${game}dance\nset day\nfacts 5\n5: pass\n1:"
script "bytes that are not text" 1 'ok~refused: *~' "${game}1: go \0377\0000\0001"
script "no moves in a simultaneous game" 1 'ok~refused: *at once*~' "${game}moves 1"
script "no deadline after the end" 1 'ok~ok~ok~refused: *over*~' 'game lastjump players=4 days=1\ndeadline\ndeadline\ndeadline'

# Seat 1's only unit is paralysed, so it can neither move nor place.
idle='set unit 0,0 1 = 1 mothership paralysed 2\nset reserve 1 mothership = 0\nmoves 1\n'
for clock in none game; do
	script "a turn that cannot be played, with clock=$clock" 1 'ok~ok~ok~refused: *no legal action*~ok~' \
		"game collective players=2 first=1 clock=$clock\n${idle}expect no unit"
done
script "a turn that its deadline skips" 0 'ok~ok~ok~ok~ok~ok~' \
	"game collective players=2 first=1\n${idle}deadline\nexpect turn = 2"
script "a duel's turn that cannot be played" 1 'ok~ok~ok~ok~refused: *no legal action*~' \
	'game vorcept players=2 holes=a2,b1,b2\nset phase = play\nset piece a1 = 1 host\nset piece i9 = 2 host\nmoves 1'

printf '%b' "$game" >first.case
printf '\nexpect day = 2\n' >second.case
check "files run on from each other" 1 'ok~failed: second.case:2: *~' referee first.case second.case
check "a missing file" 1 '*cannot read absent.case*~ok~' referee absent.case first.case

deal() {
	printf 'game lastjump players=9 seed=%s\ndeadline\ndeadline\nfacts gm\n' "$1" | "$TURNPOST" referee
}
if [ "$(deal 7)" != "$(deal 7)" ] || [ "$(deal 7)" = "$(deal 8)" ]; then
	echo "FAILED: the seed does not decide the game"
	failures=$((failures + 1))
fi

# The answer must come while the input is still open.
mkfifo questions answers
"$TURNPOST" referee <questions >answers &
exec 3>questions
printf '%b' "$game" >&3
if [ "$(timeout 60 head -n 1 answers)" != ok ]; then
	echo "FAILED: an answer is not flushed"
	failures=$((failures + 1))
fi
exec 3>&-
wait

check "simulate one size" 0 'players=5 games=3  wins: cyborg 100.0% human 0.0%  phases: min 2 mean 2.0 max 2~' \
	simulate lastjump --games 3 players=5 days=1
check "simulate every size" 0 'players=4 *~players=5 *~players=6 *~players=7 *~players=8 *~players=9 *~' \
	simulate lastjump --games 2
check "simulate a size that cannot be" 1 '*4 to 9*' simulate lastjump players=3
check "simulate with an unknown option" 1 '*no option “speed”*' simulate lastjump speed=3
check "simulate against a random seat" 0 'players=2 games=2  wins: first 0.0% second 100.0% *~' \
	simulate vorcept --games 2 --random-seat 1 size=4
check "simulate with random sheets" 0 'players=8 *~players=9 *~' \
	simulate lastjump --games 2 --random-seat 2 --random-seat 8
check "simulate with a random seat that is not there" 2 '*--random-seat*1 to 5*' \
	simulate lastjump players=5 --random-seat 6
check "simulate a game that is adjudicated" 1 '*bots cannot play it out*' simulate campaign
check "simulate no games" 2 '*--games*' simulate lastjump --games 0

[ "$failures" -eq 0 ]
