"""The names of an option's figures and rows, which are also their keys in JSON."""

from typing import Literal, NewType

from tco.expression import Expr

Headline = Literal["cost_per_result", "cash_cost_per_result", "full_load_cost_per_result", "present_cost"]
FurtherCost = Literal[
    "cost_per_result_without_ttft",
    "capital_cost",
    "idle_cost",
    "unused_minimum",
    "cost_per_accelerator_hour",
    "after_tax_cost",
    "after_tax_cost_per_result",
]
FleetFigure = Literal[
    "units",
    "working_units",
    "needed_units",
    "results_per_accelerator_hour",
    "hardware_per_accelerator_hour",
    "financing_payment",
]
InferenceFigure = Literal[
    "accelerators_per_replica",
    "replica_output_tokens_per_s",
    "output_tokens_per_s_per_accelerator",
    "output_tokens_per_s_per_unit",
    "attainment",
    "quality_pass_rate",
    "reasoning_share",
    "cached_share",
    "long_prompt_share",
    "provisioned_share",
    "peak_generated_tokens_per_s",
    "peak_tokens_per_minute",
    "replicas",
]
BatchFigure = Literal["job_hours", "hours_per_completed_job", "jobs_at_once"]
TrainingFigure = Literal[
    "tokens_per_s_per_accelerator",
    "working_accelerators",
    "failure_free_hours",
    "job_mtbf_hours",
    "checkpoint_interval_hours",
    "wall_hours",
    "hours_per_completed_run",
]
SizingFigure = Literal[FleetFigure, InferenceFigure, BatchFigure, TrainingFigure]
"""The steps from evidence to a fleet."""
ScaleFigure = Literal[
    "mfu",
    "scaling_efficiency",
    "slow_wall_hours",
    "checkpoint_write_hours",
    "checkpoint_hours",
    "failure_hours",
    "abandoned_hours",
    "data_parallel",
    "microbatches",
    "bubble_1f1b",
    "bubble_interleaved",
    "training_state_gb",
    "training_activations_gb",
    "training_memory_gb",
    "energy_per_run_kwh",
    "share_in_repair",
    "availability",
    "lost_share",
]
RUN_FIGURES: tuple[TrainingFigure | ScaleFigure, ...] = (
    "wall_hours",
    "failure_hours",
    "job_mtbf_hours",
    "availability",
)
"""What decides whether one training attempt is in time."""
GateFigure = Literal[
    "memory_device_gib",
    "memory_weights_gib",
    "memory_overhead_gib",
    "memory_free_gib",
    "memory_tail_tokens",
    "memory_overflow_chance",
    "slack_days",
    "facility_most_units",
    "facility_headroom",
    "facility_kwh",
    "facility_kwh_per_run",
    "facility_kwh_per_job",
    "facility_tokens_per_kwh",
    "facility_co2_t",
    "porting_weeks",
    "porting_cost",
    "upkeep_per_year",
    "software_score",
    "security_score",
    "security_score_best",
    "support_score",
    "support_score_best",
]
LandedFigure = Literal[
    "landed_goods",
    "landed_carriage",
    "landed_customs_value",
    "landed_price",
    "landed_cash",
    "landed_credits",
    "landed_waiting",
    "landed_cost",
]
WayFigure = Literal["cost_of_demand"]
"""The present cost, or more in a draw that leaves demand unserved. Workloads add up on it."""
FigureName = Literal[Headline, WayFigure, FurtherCost, SizingFigure, ScaleFigure, GateFigure, LandedFigure]
TaxFigure = NewType("TaxFigure", str)
"""There is one for each charge and country, so only a `ChargeLine` or a `Destination` can name it."""
AnyFigure = FigureName | TaxFigure
Figures = dict[AnyFigure, Expr]

RowName = Literal["cost", "capital", "tax_saved", "results", "discount", "busy_share"]
