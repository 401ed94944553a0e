#include "replying.h"

#include <glib.h>

#define QUOTED_LINES 60

struct wire lmtp_greet(const struct subject *subject)
{
	struct wire wire = wire_connect(subject->lmtp_port);

	wire_expect(&wire, "220");
	wire_send(&wire, "LHLO " BENCH_DOMAIN "\r\n");
	wire_expect(&wire, "250");
	return wire;
}

bool lmtp_reply(struct arena *arena, struct wire *wire, const char *from, const char *to,
		const char *typed)
{
	struct buffer mail = {arena};

	buffer_format(&mail,
		      "From: %s\r\nTo: %s\r\nSubject: Re: your turn\r\nMessage-ID: <%s.%s>\r\n"
		      "MIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"
		      "%s\r\n\r\nOn Friday, Turnpost <" BENCH_MAILBOX "> wrote:\r\n",
		      from, to, (char *)arena_adopt(arena, g_uuid_string_random(), g_free), from,
		      typed);
	for (int line = 0; line < QUOTED_LINES; line++)
		buffer_add(
			&mail,
			"> A line of the turn mail, which the player has left in the reply.\r\n");
	buffer_add(&mail, ".\r\n");
	wire_send(wire, text_format(arena, "MAIL FROM:<%s>\r\nRCPT TO:<%s>\r\nDATA\r\n", from, to));
	wire_expect(wire, "250");
	wire_expect(wire, "250");
	wire_expect(wire, "354");
	wire_send(wire, buffer_text(&mail));

	const char *answer = wire_line(wire);

	if (!answer || !(text_starts(answer, "250 ") || text_starts(answer, "451 ")))
		rig_fail("a mail was answered with %s", answer ? answer : "a hang-up");
	return text_starts(answer, "250 ");
}

void duel_mail_turn(struct arena *arena, struct wire *wire, struct sink *sink, struct duel *duel)
{
	struct action first = duel->actions.items[duel->played];
	const char *from = text_format(arena, "s%d.g%d@" BENCH_DOMAIN, first.seat, duel->number);
	struct strings orders = {0};

	while (duel->played < duel->actions.count &&
	       duel->actions.items[duel->played].phase_id == first.phase_id)
		PUSH(arena, orders, duel->actions.items[duel->played++].order);
	if (!lmtp_reply(arena, wire, from, sink_way_back(arena, sink, duel->number, first.seat),
			strings_join(arena, orders, "\r\n")))
		rig_fail("a turn of game g%d was not taken", duel->number);
	/* Two mails at the start, and two for each turn. A refusal would bring only one. */
	sink_await(sink, duel->number, 2 + 2 * (int)first.phase_id);
}
