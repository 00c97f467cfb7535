/* Replies, with the headers that each kind carries. Each of these answers the exchange, or fails
 * its job if there is no memory to. */
#pragma once

#include "server/http/exchange.h"
#include "server/pages.h"

/* The waiter's answer. */
void reply_answer(struct exchange *exchange);

/* Answers 304 and returns true if the client already has the answer, which need not exist here. */
bool reply_if_not_modified(struct exchange *exchange);

void reply_problem(struct exchange *exchange, int status, const struct failure *failure);

/* Answers OPTIONS and the methods that the route lacks, and returns true if it did. */
bool reply_if_other_method(struct exchange *exchange, bool takes_post);

/* A small body that is not to be cached. It is copied. */
void reply_text(struct exchange *exchange, const char *media_type, const char *text);

/* One of the viewer's files, or a 304. */
void reply_page(struct exchange *exchange, const struct page *page);

/* A body of unknown length, which `read` supplies. */
void reply_stream(struct exchange *exchange, MHD_ContentReaderCallback read, void *context);
