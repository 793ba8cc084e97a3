"""The points that sentences make, and campaigns."""
