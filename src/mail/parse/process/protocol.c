#include "mail/parse/process/protocol.h"

#include <errno.h>
#include <sodium.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/json.h"

/* Descriptors can only travel along with some data, so there is one byte of it. */
struct parcel {
	char byte;
	struct iovec data;
	alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct parse_job))];
};

static struct msghdr wrap(struct parcel *parcel)
{
	*parcel = (struct parcel){.data = {&parcel->byte, 1}};
	return (struct msghdr){.msg_iov = &parcel->data,
			       .msg_iovlen = 1,
			       .msg_control = parcel->control,
			       .msg_controllen = sizeof parcel->control};
}

void parse_job_send(int socket, struct parse_job parse_job)
{
	struct parcel parcel;
	struct msghdr message = wrap(&parcel);
	struct cmsghdr *header = CMSG_FIRSTHDR(&message);

	header->cmsg_len = CMSG_LEN(sizeof parse_job);
	header->cmsg_level = SOL_SOCKET;
	header->cmsg_type = SCM_RIGHTS;
	memcpy(CMSG_DATA(header), &parse_job, sizeof parse_job);
	while (sendmsg(socket, &message, MSG_NOSIGNAL) < 0 && errno == EINTR)
		continue;
}

bool parse_job_receive(int socket, struct parse_job *parse_job)
{
	struct parcel parcel;
	struct msghdr message = wrap(&parcel);
	struct cmsghdr *header = recvmsg(socket, &message, 0) > 0 ? CMSG_FIRSTHDR(&message) : NULL;

	if (!header || header->cmsg_len != CMSG_LEN(sizeof *parse_job))
		return false;
	memcpy(parse_job, CMSG_DATA(header), sizeof *parse_job);
	return true;
}

bool write_whole(int descriptor, const char *bytes, size_t size)
{
	while (size) {
		ssize_t written = write(descriptor, bytes, size);

		if (written < 0 && errno == EINTR)
			continue;
		if (written < 0)
			return false;
		bytes += written;
		size -= written;
	}
	return true;
}

const char *request_write(struct arena *arena, const struct parse_request *request)
{
	json_t *object = json_in(arena, json_object());

	json_object_set_new(object, "recipient", json_text(request->raw.recipient));
	json_object_set_new(object, "sender", json_text(request->raw.sender));
	json_object_set_new(object, "address", json_text(request->settings.address));
	json_object_set_new(object, "trusted_host", json_text(request->settings.trusted_host));
	json_object_set_new(object, "wants_whole_text",
			    json_boolean(request->settings.wants_whole_text));
	json_object_set_new(object, "order_words", json_of_strings(request->settings.order_words));
	json_object_set_new(object, "headers_only", json_boolean(request->headers_only));
	return text_format(arena, "%s\n", json_write(arena, object));
}

bool request_read(struct arena *arena, const char *input, size_t size,
		  struct parse_request *request)
{
	const char *line_end = strchr(input, '\n');
	const json_t *object =
		line_end ? json_read(arena, text_slice(arena, input, line_end - input)) : NULL;

	if (!object)
		return false;
	*request = (struct parse_request){
		.raw = {line_end + 1, size - (line_end + 1 - input),
			json_text_at(object, "recipient"), json_text_at(object, "sender")},
		.settings = {json_text_at(object, "address"), json_text_at(object, "trusted_host"),
			     json_flag_at(object, "wants_whole_text"),
			     json_strings_at(arena, object, "order_words")},
		.headers_only = json_flag_at(object, "headers_only"),
	};
	return true;
}

static void put_files(json_t *object, const struct incoming *incoming)
{
	json_t *files = json_array(), *withheld = json_array();

	FOR_EACH (file, incoming->files)
		json_array_append_new(files,
				      json_pack("{s:o, s:o, s:I}", "name", json_text(file->name),
						"charset", json_text(file->charset), "size",
						(json_int_t)file->size));
	FOR_EACH (part, incoming->withheld)
		json_array_append_new(withheld, json_pack("{s:o, s:i}", "name",
							  json_text(part->name), "why", part->why));
	json_object_set_new(object, "files", files);
	json_object_set_new(object, "withheld", withheld);
}

/* A message may have taken the parser over, so its sizes are checked and its names cleaned anew. */
static bool take_files(struct arena *arena, const json_t *object, const char *at, const char *end,
		       struct incoming *incoming)
{
	size_t index;
	json_t *item;

	json_array_foreach (json_object_get(object, "files"), index, item) {
		int64_t size = json_number_at(item, "size");

		if (index == MOST_ATTACHMENTS || size < 0 || size >= end - at)
			return false;
		attachments_add(arena, &incoming->files,
				(struct attachment){json_text_at(item, "name"), at, (size_t)size,
						    json_text_at(item, "charset")});
		at += size + 1;
	}
	json_array_foreach (json_object_get(object, "withheld"), index, item)
		PUSH(arena, incoming->withheld,
		     {file_name_clean(arena, json_text_at(item, "name")),
		      (enum withholding)json_number_at(item, "why")});
	return at == end;
}

const char *answer_write(struct arena *arena, const struct incoming *incoming)
{
	json_t *object = json_in(arena, json_object());

	json_object_set_new(object, "kind", json_integer(incoming->kind));
	json_object_set_new(object, "broken", json_boolean(incoming->broken));
	json_object_set_new(object, "from", json_text(incoming->from));
	json_object_set_new(object, "message_id", json_text(incoming->message_id));
	json_object_set_new(object, "in_reply_to", json_text(incoming->in_reply_to));
	json_object_set_new(object, "date", json_integer(incoming->date));
	json_object_set_new(object, "subject", json_text(incoming->subject));
	json_object_set_new(object, "key", json_text(incoming->key));
	json_object_set_new(object, "dmarc_failed", json_boolean(incoming->dmarc_failed));
	json_object_set_new(object, "body_hash", json_text(incoming->body_hash));
	json_object_set_new(object, "typed", json_text(incoming->typed));
	json_object_set_new(object, "answered", json_text(incoming->answered));
	json_object_set_new(object, "after_end", json_text(incoming->after_end));
	json_object_set_new(object, "doubtful", json_text(incoming->doubtful));
	json_object_set_new(object, "key_is_in_doubt", json_boolean(incoming->key_is_in_doubt));
	json_object_set_new(object, "had_struck_text", json_boolean(incoming->had_struck_text));
	json_object_set_new(object, "verbatim", json_text(incoming->verbatim.text));
	json_object_set_new(object, "signature", json_text(incoming->verbatim.signature));
	json_object_set_new(object, "quote", json_text(incoming->verbatim.quote));
	json_object_set_new(object, "whole_text", json_text(incoming->whole_text));
	put_files(object, incoming);
	json_object_set_new(object, "bounced_id", json_text(incoming->bounced_id));
	json_object_set_new(object, "bounced_address", json_text(incoming->bounced_address));
	json_object_set_new(object, "bounce_is_final", json_boolean(incoming->bounce_is_final));
	json_object_set_new(object, "bounce_is_for_limit",
			    json_boolean(incoming->bounce_is_for_limit));
	return json_write(arena, object);
}

bool answer_send(struct arena *arena, int descriptor, const struct incoming *incoming)
{
	const char *line = text_format(arena, "%s\n", answer_write(arena, incoming));
	bool is_sent = write_whole(descriptor, line, strlen(line));

	FOR_EACH (file, incoming->files)
		is_sent = is_sent && write_whole(descriptor, file->bytes, file->size) &&
			  write_whole(descriptor, "\n", 1);
	return is_sent;
}

bool answer_read(struct arena *arena, const char *output, size_t size, struct incoming *incoming)
{
	const char *line_end = memchr(output, '\n', size);
	const json_t *object =
		line_end ? json_read(arena, text_slice(arena, output, line_end - output)) : NULL;
	int64_t kind = json_number_at(object, "kind");

	if (!json_is_object(object) || kind < INCOMING_REPLY || kind > INCOMING_AUTO)
		return false;
	*incoming = (struct incoming){
		.kind = (enum incoming_kind)kind,
		.broken = json_flag_at(object, "broken"),
		.from = json_text_at(object, "from"),
		.message_id = json_text_at(object, "message_id"),
		.in_reply_to = json_text_at(object, "in_reply_to"),
		.date = json_number_at(object, "date"),
		.subject = json_text_at(object, "subject"),
		.key = json_text_at(object, "key"),
		.dmarc_failed = json_flag_at(object, "dmarc_failed"),
		.body_hash = json_text_at(object, "body_hash"),
		.typed = json_text_at(object, "typed"),
		.answered = json_text_at(object, "answered"),
		.after_end = json_text_at(object, "after_end"),
		.doubtful = json_text_at(object, "doubtful"),
		.key_is_in_doubt = json_flag_at(object, "key_is_in_doubt"),
		.had_struck_text = json_flag_at(object, "had_struck_text"),
		.verbatim = {json_text_at(object, "verbatim"), json_text_at(object, "signature"),
			     json_text_at(object, "quote")},
		.whole_text = json_text_at(object, "whole_text"),
		.bounced_id = json_text_at(object, "bounced_id"),
		.bounced_address = json_text_at(object, "bounced_address"),
		.bounce_is_final = json_flag_at(object, "bounce_is_final"),
		.bounce_is_for_limit = json_flag_at(object, "bounce_is_for_limit"),
	};
	return take_files(arena, object, line_end + 1, output + size, incoming) &&
	       (incoming->broken || (incoming->body_hash && incoming->typed));
}

const char *body_hash(struct arena *arena, const char *bytes, size_t size)
{
	unsigned char hash[crypto_generichash_BYTES];
	crypto_generichash_state state;

	while (size && (bytes[size - 1] == '\n' || bytes[size - 1] == '\r'))
		size--;
	crypto_generichash_init(&state, NULL, 0, sizeof hash);
	for (size_t done = 0; done < size;) {
		const char *start = bytes + done, *stop = memchr(start, '\r', size - done);
		size_t length = stop ? (size_t)(stop - start) : size - done;

		crypto_generichash_update(&state, (const unsigned char *)start, length);
		done += length + 1;
	}
	crypto_generichash_final(&state, hash, sizeof hash);
	return text_hex(arena, hash, sizeof hash);
}
