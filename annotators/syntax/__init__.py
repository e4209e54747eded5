"""The third stage: dependency trees and coordination."""
