/* Whom an SMTP refusal points at. */
#ifndef TURNPOST_MAIL_OUT_REFUSAL_H
#define TURNPOST_MAIL_OUT_REFUSAL_H

#include "base/text.h"
#include "mail/out/delivery.h"

/* How far the dialogue had come. */
enum smtp_stage {
	SMTP_OPENING,
	SMTP_SENDER,
	SMTP_RECIPIENT,
	SMTP_MESSAGE,
};

/* An answer of any number of lines as one, with its code once and a space after it. */
const char *refusal_unfold(struct arena *arena, const char *answer);

/* The answer is as the server gave it, uncensored. */
enum delivery_result refusal_blame(struct arena *arena, enum smtp_stage stage, const char *answer,
				   const char *recipient);

#endif
