"""Whether everyone has something to play for: `python -m benchmarks.titles [--seed N]`.

25 players, from one who places at random to the coach's network, each turn up on 30% to 100% of days for 26 weeks.
Their dailies, rankings and titles go through the bot's services. It fails unless half of them win a week's title, and
Average after 30 days rightly orders 90% of the pairs whose true mean scores are over a point apart.
"""

import argparse
import asyncio
import random
import sys
from collections import defaultdict
from datetime import timedelta
from itertools import combinations
from statistics import fmean

from benchmarks.coach.players import Player, at_random, most_face_up, new_pile_first, play_out, searching, slipping
from benchmarks.rig import scratch
from bot.core import calendar
from bot.core.actor import Actor
from bot.core.services import Services
from bot.core.turn import Turn
from bot.features import FEATURES
from bot.features.champions.service import Champions
from bot.features.daily.service import Dailies
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data import dailies, open_database
from data.champions import Honour
from data.periods import Period, Span
from engine import Game, deal

PLAYERS, WEEKS, SERVER = 25, 26, 1
FIRST_WEEK = 1
RANKED_AFTER_DAYS = 30
CLEARLY_APART = 1
LEAST_RIGHT = 0.9
ADMIN = Actor(PLAYERS + 1, "Admin", 1, SERVER, manages_server=True)


def ladder(chance: random.Random) -> dict[int, Player]:
    """Each player mixes the moves of two neighbouring styles, so that their strengths rise in small steps."""
    styles = [at_random(chance), most_face_up(chance), new_pile_first(chance), searching(())]
    players = {}
    for user_id in range(1, PLAYERS + 1):
        weaker, share = divmod((len(styles) - 1) * (user_id - 0.5) / PLAYERS, 1)
        players[user_id] = slipping(styles[int(weaker)], styles[int(weaker) + 1], share, chance)
    return players


class Simulation:
    def __init__(self, seed: int) -> None:
        self.seed, self.chance = seed, random.Random(seed)
        self.players = ladder(self.chance)
        self.attendance = {user_id: self.chance.uniform(0.3, 1) for user_id in self.players}
        self.now = calendar.at(1, "UTC")
        self.later_scores: dict[int, list[int]] = defaultdict(list)
        """On every deal after the ranking, also where the player stayed away. Their mean is the true strength."""
        self.ranks: dict[Leaderboard, dict[int, int]] = {}
        self.winners: dict[Honour, set[int]] = defaultdict(set)

    async def play_day(self, services: Services, day: int) -> None:
        self.now, code = calendar.at(day, "UTC") + timedelta(hours=12), f"titles {self.seed} {day}"
        await dailies.add(services.database.writes, dailies.Daily(day, code, 0))
        for user_id, player in self.players.items():
            game, actor = play_out(Game.start(deal(code)), player), Actor(user_id, "Player", 1, SERVER)
            if self.ranks:
                self.later_scores[user_id].append(game.score or 0)
            if self.chance.random() < self.attendance[user_id]:
                # Only the last move is made through the service, which stores the earlier ones with it.
                turn = Turn((await services[Dailies].open(actor)).record, Game.replay(game.deck, game.moves[:-1]))
                await services[Playing].place(actor, turn, game.moves[-1], sure=True)

    async def note_ranks(self, services: Services) -> None:
        for board in (Leaderboard.AVERAGE, Leaderboard.DAILY, Leaderboard.BEST):
            ranking = await services[Rankings].whole(ADMIN, board, Period.ALL, 0)
            self.ranks[board] = {row.user_id: row.rank for row in ranking.page.standings}

    async def run(self, services: Services) -> None:
        async def is_member(_user_id: int) -> bool:
            return True

        weeks = [Span(Period.WEEK, FIRST_WEEK + number) for number in range(WEEKS)]
        for week in weeks:
            for day in week.days:
                await self.play_day(services, day)
                if day == weeks[0].days[0] + RANKED_AFTER_DAYS - 1:
                    await self.note_ranks(services)
            title = await services[Champions].crown(SERVER, week, is_member)
            for winner in title.winners if title else []:
                self.winners[winner.honour].add(winner.user_id)

    def report(self) -> bool:
        """Print the figures, and return whether they are good enough."""
        strength = {user_id: fmean(scores) for user_id, scores in self.later_scores.items()}
        weakest_first = sorted(strength, key=strength.__getitem__)
        pairs = [(a, b) for a, b in combinations(weakest_first, 2) if strength[b] - strength[a] > CLEARLY_APART]
        print(f"Mean scores from {min(strength.values()):.1f} to {max(strength.values()):.1f}; {len(pairs)} pairs")
        right = {}
        for board, ranks in self.ranks.items():
            # A tie is wrong, and so is a pair with a player who is not on the board.
            right[board] = fmean(a in ranks and b in ranks and ranks[b] < ranks[a] for a, b in pairs)
            print(f"{board:8} orders {right[board]:.1%} rightly after {RANKED_AFTER_DAYS} days")
        anyone = set.union(*self.winners.values())
        for name, winners in [*self.winners.items(), ("either", anyone)]:
            weaker = winners.intersection(weakest_first[: PLAYERS // 2])
            print(f"{name:8} went to {len(winners)} of {PLAYERS} players, and {len(weaker)} of the weaker half")
        return right[Leaderboard.AVERAGE] >= LEAST_RIGHT and 2 * len(anyone) >= PLAYERS


async def main(seed: int) -> bool:
    simulation = Simulation(seed)
    async with scratch(None) as (_, target):
        database = await open_database(target)
        try:
            await simulation.run(Services(database, lambda: simulation.now, FEATURES))
        finally:
            await database.close()
    return simulation.report()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    sys.exit(
        0 if asyncio.run(main(parser.parse_args().seed)) else "Too few won a title, or Average is too often wrong."
    )
