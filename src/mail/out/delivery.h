/* What became of one try at handing a message on. setback.h decides what to believe of it. */
#ifndef TURNPOST_MAIL_OUT_DELIVERY_H
#define TURNPOST_MAIL_OUT_DELIVERY_H

enum delivery_result {
	DELIVERY_DONE,

	/* The answer points at the recipient. */
	DELIVERY_DEFERRED,           /* for now */
	DELIVERY_REFUSED,            /* for good, and it says what is wrong with them */
	DELIVERY_DOUBTFUL_RECIPIENT, /* for good, but only by coming when they were named */

	/* It points at this letter. */
	DELIVERY_UNFIT,           /* for its size or content, or it could not be composed */
	DELIVERY_DOUBTFUL_LETTER, /* for good, but only by coming after the message */

	/* The trouble is our own. */
	DELIVERY_BLOCKED, /* another letter may fare better */
	DELIVERY_OUTAGE,  /* it is the same for every letter */
	DELIVERY_LOGIN_REFUSED,
};

struct delivery {
	enum delivery_result result;
	const char *trouble; /* fit for the log; NULL when done */
};

#endif
