"""Hosts the pictures that answer a demo's first taps."""

import base64
from contextlib import suppress

from livecells.authoring.page import LivePage
from livecells.execution.jobs import preview_demo
from livecells.execution.messages import JobFailed
from livecells.execution.runner import Runner
from livecells.publishing.runtime import HostedRuntime


def publish_previews(page: LivePage, runner: Runner, runtime: HostedRuntime) -> dict[str, str]:
    """The address of each demo's file, by its id."""
    addresses = {}
    for name, request in page.demos.items():
        with suppress(JobFailed):  # a tap may start a run that only Stop would end
            if packed := base64.b64decode(runner.call(preview_demo, request)):
                addresses[name] = runtime.add_on_demand("previews.pack", packed)
    return addresses
