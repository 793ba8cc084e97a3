"""The files in which a trained network differs from its base model. Any may be absent."""

ADAPTER_CONFIG = "adapter_config.json"
ADAPTER = "adapter_model.safetensors"  # LoRA, as PEFT writes it
TUNED = "tuned.safetensors"  # whole tensors, which replace the base model's
LINEAR_HEAD = "linear_head.safetensors"
