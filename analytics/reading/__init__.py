"""From a file to a table of text cells.

`guessing` settles how a file is to be read and returns a `ReadPlan`. `parsing` yields batches of
rows under the plan's options, and guesses nothing. `reader` runs the two and joins the batches.
`blocks` does so for a file that is too large to read whole. `locations` lists the files.
`texts` takes the text out of documents, chats and subtitles, whose signatures leave no doubt.
"""
