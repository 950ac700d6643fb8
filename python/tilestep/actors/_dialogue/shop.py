"""A shop: what it trades, and at what prices."""

from ..._dataclass import dataclass
from .inventory import Inventory
from .prompt import Choice, fill


@dataclass(frozen=True, slots=True)
class Trade:
    """One item for a price, which the player pays if `buying` and is paid otherwise."""

    item: str
    price: int
    currency: str
    buying: bool

    def offer(self, inventory: Inventory) -> Choice:
        """Its line in the shop's list."""
        text = "Buy {item} for {price} {currency}"
        enabled = inventory.count(self.currency) >= self.price
        if not self.buying:
            text, enabled = "Sell {item} for {price} {currency}", self.item in inventory
        return Choice(fill(text, item=self.item, price=self.price, currency=self.currency), enabled)

    def settle(self, inventory: Inventory) -> bool:
        """Make the whole exchange, or none of it."""
        ware, money = (self.item, 1), (self.currency, self.price)
        given, got = (money, ware) if self.buying else (ware, money)
        if paid := inventory.remove(*given):
            inventory.add(*got)
        return paid


@dataclass(frozen=True, slots=True)
class Shop:
    """A step of a dialogue that offers its trades until the player leaves."""

    currency: str
    trades: tuple[Trade, ...]

    def heading(self, inventory: Inventory) -> str:
        """The line above the list."""
        count = inventory.count(self.currency)
        return fill("You have {count} {currency}.", count=count, currency=self.currency)

    def offers(self, inventory: Inventory) -> tuple[Choice, ...]:
        """A choice for each trade, and a last one to leave."""
        return *(trade.offer(inventory) for trade in self.trades), Choice("Leave")
