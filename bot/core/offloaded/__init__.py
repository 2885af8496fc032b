"""The code that runs in the processes of `bot.core.workers`. It imports little, to keep those processes small."""
