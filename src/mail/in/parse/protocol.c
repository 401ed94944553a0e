#include "mail/in/parse/protocol.h"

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
	alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct errand))];
};

static struct msghdr wrap(struct parcel *parcel)
{
	*parcel = (struct parcel){.data = {&parcel->byte, 1}};
	return (struct msghdr){.msg_iov = &parcel->data,
			       .msg_iovlen = 1,
			       .msg_control = parcel->control,
			       .msg_controllen = sizeof parcel->control};
}

void errand_send(int socket, struct errand errand)
{
	struct parcel parcel;
	struct msghdr message = wrap(&parcel);
	struct cmsghdr *header = CMSG_FIRSTHDR(&message);

	header->cmsg_len = CMSG_LEN(sizeof errand);
	header->cmsg_level = SOL_SOCKET;
	header->cmsg_type = SCM_RIGHTS;
	memcpy(CMSG_DATA(header), &errand, sizeof errand);
	while (sendmsg(socket, &message, MSG_NOSIGNAL) < 0 && errno == EINTR)
		continue;
}

bool errand_receive(int socket, struct errand *errand)
{
	struct parcel parcel;
	struct msghdr message = wrap(&parcel);
	struct cmsghdr *header = recvmsg(socket, &message, 0) > 0 ? CMSG_FIRSTHDR(&message) : NULL;

	if (!header || header->cmsg_len != CMSG_LEN(sizeof *errand))
		return false;
	memcpy(errand, CMSG_DATA(header), sizeof *errand);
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
			     json_flag_at(object, "wants_whole_text")},
		.headers_only = json_flag_at(object, "headers_only"),
	};
	return true;
}

const char *answer_write(struct arena *arena, const struct incoming *incoming)
{
	json_t *object = json_in(arena, json_object());

	json_object_set_new(object, "kind", json_integer(incoming->kind));
	json_object_set_new(object, "broken", json_boolean(incoming->broken));
	json_object_set_new(object, "from", json_text(incoming->from));
	json_object_set_new(object, "message_id", json_text(incoming->message_id));
	json_object_set_new(object, "date", json_integer(incoming->date));
	json_object_set_new(object, "subject", json_text(incoming->subject));
	json_object_set_new(object, "key", json_text(incoming->key));
	json_object_set_new(object, "dmarc_failed", json_boolean(incoming->dmarc_failed));
	json_object_set_new(object, "body_hash", json_text(incoming->body_hash));
	json_object_set_new(object, "typed", json_text(incoming->typed));
	json_object_set_new(object, "whole_text", json_text(incoming->whole_text));
	json_object_set_new(object, "attachments", json_array());
	FOR_EACH (file, incoming->attachments)
		json_array_append_new(json_object_get(object, "attachments"),
				      json_pack("{s:o, s:o}", "name", json_text(file->key), "text",
						json_text(file->value)));
	json_object_set_new(object, "bounced_id", json_text(incoming->bounced_id));
	json_object_set_new(object, "bounced_address", json_text(incoming->bounced_address));
	json_object_set_new(object, "bounce_is_final", json_boolean(incoming->bounce_is_final));
	return json_write(arena, object);
}

bool answer_read(struct arena *arena, const char *text, struct incoming *incoming)
{
	const json_t *object = json_read(arena, text);
	int64_t kind = json_number_at(object, "kind");

	if (!json_is_object(object) || kind < INCOMING_REPLY || kind > INCOMING_AUTO)
		return false;
	*incoming = (struct incoming){
		.kind = (enum incoming_kind)kind,
		.broken = json_flag_at(object, "broken"),
		.from = json_text_at(object, "from"),
		.message_id = json_text_at(object, "message_id"),
		.date = json_number_at(object, "date"),
		.subject = json_text_at(object, "subject"),
		.key = json_text_at(object, "key"),
		.dmarc_failed = json_flag_at(object, "dmarc_failed"),
		.body_hash = json_text_at(object, "body_hash"),
		.typed = json_text_at(object, "typed"),
		.whole_text = json_text_at(object, "whole_text"),
		.bounced_id = json_text_at(object, "bounced_id"),
		.bounced_address = json_text_at(object, "bounced_address"),
		.bounce_is_final = json_flag_at(object, "bounce_is_final"),
	};

	size_t index;
	json_t *file;

	json_array_foreach (json_object_get(object, "attachments"), index, file)
		if (json_text_at(file, "name") && json_text_at(file, "text"))
			facts_add(arena, &incoming->attachments, json_text_at(file, "name"),
				  json_text_at(file, "text"));
	return incoming->broken || (incoming->body_hash && incoming->typed);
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
