"""An exercise whose answer is a class, of which one method is checked."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import isfunction, signature
from typing import Any

from ..guard import guarded
from ..notebook import brief
from .cases import Case
from .feedback import Feedback
from .function import Function, Result


@dataclass(kw_only=True)
class Method(Function):
    """`reference` is a class. What is compared is the attributes in `leaves`, or else the result.

    In a case, the names that the class takes go to `__init__`, those that end in _ are set on the
    object, and the rest are the method's arguments, in order.
    """

    method: str
    leaves: Sequence[str] = ()

    def as_class(self, answer: Any) -> Any:
        """A mistake may be just the wrong method. The rest of its class is then the reference's."""
        if isinstance(answer, type):
            return answer
        return type(self.reference.__name__, (self.reference,), {self.method: answer})  # type: ignore[arg-type]

    def call(self, function: Any, case: Case) -> Any:
        model, returned = self._run(self.as_class(function), case)
        return tuple(getattr(model, name) for name in self.leaves) if self.leaves else returned

    def assess(self, answer: Any) -> Feedback:
        if not isinstance(answer, type):
            return self.say("wrong", "not_a_class")
        if not isfunction(getattr(answer, self.method, None)):
            return self.say("wrong", "no_method", method=self.method)
        feedback = super().assess(answer)
        if feedback.verdict == "wrong":
            for name, method in vars(answer).items():
                if isfunction(method) and list(signature(method).parameters)[:1] != ["self"]:
                    return self.say("wrong", "no_self", feedback.evidence, method=name)
        if feedback and self._returns_self(self.reference) and not self._returns_self(answer):
            return self.say("wrong", "no_return_self", method=self.method)
        return feedback

    def diagnose(self, result: Result, expected: Any, shown: Any) -> Feedback:
        name = getattr(result.cause, "name", None) or ""
        if isinstance(result.cause, NameError):
            model, _ = self._run(self.reference, self._a_case())
            # An UnboundLocalError has no name, except in its message.
            for own in dir(model):
                if f"'{own}'" in str(result.cause):
                    return self.say("wrong", "no_self_dot", shown, name=own)
        if isinstance(result.cause, AttributeError) and name in self.leaves:
            return self.say("wrong", "no_attribute", shown, method=self.method, name=name)
        if self.leaves and not result.error:
            return self.say("wrong", "differs", shown)
        return super().diagnose(result, expected, shown)

    def is_stub(self, function: Any) -> bool:
        return super().is_stub(getattr(function, self.method))

    def shown(self, value: Any) -> Any:
        if not (self.leaves and isinstance(value, tuple)):
            return value
        return ", ".join(f"{n} = {brief(v)}" for n, v in zip(self.leaves, value, strict=True))

    def _run(self, model_class: Any, case: Case) -> tuple[Any, Any]:
        """The object after the call, and what the method returned."""
        settings = signature(self.reference).parameters
        model = model_class(**{name: case[name] for name in case if name in settings})
        if self.method == "__init__":
            return model, None
        vars(model).update({name: case[name] for name in case if name.endswith("_")})
        arguments = [case[name] for name in case if name not in settings and name[-1] != "_"]
        return model, getattr(model, self.method)(*arguments)

    def _a_case(self) -> Case:
        return deepcopy(self._key[0][0])

    def _returns_self(self, model_class: Any) -> bool:
        with guarded():
            model, returned = self._run(model_class, self._a_case())
        return returned is model
