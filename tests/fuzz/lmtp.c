/* The LMTP dialogue: as all that a client sends, and as the text of one message. */
#include "fuzz.h"
#include "mail/lmtp/dialogue.h"

#define SMALL_LIMIT 128

struct outcome {
	struct buffer replies, stored;
	size_t limit;
	int accepted;
};

/* The database is "away" for a message that starts with an exclamation mark. */
static bool store(void *context, const struct arrival *arrival)
{
	struct outcome *outcome = context;
	const struct raw_mail *mail = &arrival->mail;
	bool accepts = !mail->size || *mail->bytes != '!';

	REQUIRE(arrival->oversized ? mail->size == outcome->limit : mail->size <= outcome->limit);
	REQUIRE(text_equal(mail->recipient, "turns@service.test") ||
		(text_starts(mail->recipient, "turns+") &&
		 text_ends(mail->recipient, "@service.test")));
	REQUIRE(mail->sender);
	buffer_add_bytes(&outcome->stored, mail->bytes, mail->size);
	outcome->accepted += accepts;
	return accepts;
}

static struct outcome converse(struct arena *arena, const struct buffer *input, size_t piece,
			       size_t limit)
{
	struct outcome outcome = {{arena}, {arena}, limit};
	struct lmtp_dialogue *dialogue = lmtp_dialogue_new(
		&(struct lmtp_rules){"turns@service.test", limit, store, &outcome});

	buffer_add(&outcome.replies, lmtp_dialogue_replies(dialogue));
	for (size_t at = 0; at < input->length; at += piece) {
		lmtp_dialogue_hear(dialogue, input->bytes + at, MIN(piece, input->length - at));
		buffer_add(&outcome.replies, lmtp_dialogue_replies(dialogue));
	}
	lmtp_dialogue_free(dialogue);
	return outcome;
}

static bool are_same(const struct buffer *one, const struct buffer *other)
{
	return one->length == other->length &&
	       memcmp(buffer_text(one), buffer_text(other), one->length) == 0;
}

static void check_dialogue(struct arena *arena, const struct buffer *input)
{
	struct outcome whole = converse(arena, input, input->length, SMALL_LIMIT);
	struct outcome dribbled = converse(arena, input, 1, SMALL_LIMIT);
	struct strings lines = text_split(arena, buffer_text(&whole.replies), '\n');
	int acknowledged = 0;

	REQUIRE(are_same(&whole.replies, &dribbled.replies));
	REQUIRE(are_same(&whole.stored, &dribbled.stored));
	lines.count--;
	FOR_EACH (line, lines) {
		REQUIRE(strspn(*line, "0123456789") == 3 && text_ends(*line, "\r"));
		acknowledged += text_starts(*line, "250 2.0.0 Stored");
	}
	REQUIRE(acknowledged == whole.accepted);
}

static void check_message(struct arena *arena, struct buffer *message)
{
	struct buffer input = {arena};

	buffer_add(message, "\r\n");
	buffer_add(&input, "LHLO mx\r\nMAIL FROM:<>\r\nRCPT TO:<turns@service.test>\r\nDATA\r\n");
	for (size_t i = 0; i < message->length; i++) {
		if (message->bytes[i] == '.' && (i == 0 || message->bytes[i - 1] == '\n'))
			buffer_add(&input, ".");
		buffer_add_bytes(&input, message->bytes + i, 1);
	}
	buffer_add(&input, ".\r\n");

	struct outcome outcome = converse(arena, &input, 7, message->length);

	REQUIRE(are_same(&outcome.stored, message));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct buffer input = {arena};

	buffer_add_bytes(&input, data, size);
	check_dialogue(arena, &input);
	check_message(arena, &input);
	arena_free(arena);
	return 0;
}
